# The names that glibc's libraries export, by the release that first had each on any port. "0" stands for 2.5
# and before. From the symbol versions in Debian's packages: 2.41 for seven ports, and 2.31, 2.36 and 2.43 for
# amd64.
symbols:
  0: >-
    _Exit _IO_2_1_stderr_ _IO_2_1_stdin_ _IO_2_1_stdout_ _IO_adjust_column _IO_adjust_wcolumn
    _IO_default_doallocate _IO_default_finish _IO_default_pbackfail _IO_default_uflow _IO_default_xsgetn
    _IO_default_xsputn _IO_do_write _IO_doallocbuf _IO_fclose _IO_fdopen _IO_feof _IO_ferror _IO_fflush
    _IO_fgetpos _IO_fgetpos64 _IO_fgets _IO_file_attach _IO_file_close _IO_file_close_it _IO_file_doallocate
    _IO_file_finish _IO_file_fopen _IO_file_init _IO_file_jumps _IO_file_open _IO_file_overflow _IO_file_read
    _IO_file_seek _IO_file_seekoff _IO_file_setbuf _IO_file_stat _IO_file_sync _IO_file_underflow
    _IO_file_write _IO_file_xsputn _IO_flockfile _IO_flush_all _IO_flush_all_linebuffered _IO_fopen
    _IO_fprintf _IO_fputs _IO_fread _IO_free_backup_area _IO_free_wbackup_area _IO_fsetpos _IO_fsetpos64
    _IO_ftell _IO_ftrylockfile _IO_funlockfile _IO_fwrite _IO_getc _IO_getline _IO_getline_info _IO_gets
    _IO_init _IO_init_marker _IO_init_wmarker _IO_iter_begin _IO_iter_end _IO_iter_file _IO_iter_next
    _IO_least_wmarker _IO_link_in _IO_list_all _IO_list_lock _IO_list_resetlock _IO_list_unlock
    _IO_marker_delta _IO_marker_difference _IO_padn _IO_peekc_locked _IO_popen _IO_printf _IO_proc_close
    _IO_proc_open _IO_putc _IO_puts _IO_remove_marker _IO_seekmark _IO_seekoff _IO_seekpos _IO_seekwmark
    _IO_setb _IO_setbuffer _IO_setvbuf _IO_sgetn _IO_sprintf _IO_sputbackc _IO_sputbackwc _IO_sscanf
    _IO_stderr_ _IO_stdin_ _IO_stdout_ _IO_str_init_readonly _IO_str_init_static _IO_str_overflow
    _IO_str_pbackfail _IO_str_seekoff _IO_str_underflow _IO_sungetc _IO_sungetwc _IO_switch_to_get_mode
    _IO_switch_to_main_wget_area _IO_switch_to_wbackup_area _IO_switch_to_wget_mode _IO_un_link _IO_ungetc
    _IO_unsave_markers _IO_unsave_wmarkers _IO_vfprintf _IO_vfscanf _IO_vsprintf _IO_wdefault_doallocate
    _IO_wdefault_finish _IO_wdefault_pbackfail _IO_wdefault_uflow _IO_wdefault_xsgetn _IO_wdefault_xsputn
    _IO_wdo_write _IO_wdoallocbuf _IO_wfile_jumps _IO_wfile_overflow _IO_wfile_seekoff _IO_wfile_sync
    _IO_wfile_underflow _IO_wfile_xsputn _IO_wmarker_delta _IO_wsetb _LIB_VERSION ___brk_addr ___tls_get_addr
    __adjtimex __aeabi_MB_CUR_MAX __aeabi_assert __aeabi_atexit __aeabi_errno_addr __aeabi_localeconv
    __aeabi_memclr __aeabi_memclr4 __aeabi_memclr8 __aeabi_memcpy __aeabi_memcpy4 __aeabi_memcpy8
    __aeabi_memmove __aeabi_memmove4 __aeabi_memmove8 __aeabi_memset __aeabi_memset4 __aeabi_memset8
    __after_morecore_hook __arch_prctl __argz_count __argz_next __argz_stringify __asprintf __assert
    __assert_fail __assert_perror_fail __b64_ntop __b64_pton __backtrace __backtrace_symbols
    __backtrace_symbols_fd __bsd_getpgrp __bzero __check_rhosts_file __chk_fail __clog10 __clog10f __clog10l
    __clone __close __cmsg_nxthdr __confstr_chk __connect __ctype32_b __ctype32_tolower __ctype32_toupper
    __ctype_b __ctype_b_loc __ctype_get_mb_cur_max __ctype_tolower __ctype_tolower_loc __ctype_toupper
    __ctype_toupper_loc __curbrk __cxa_atexit __cxa_finalize __cyg_profile_func_enter __cyg_profile_func_exit
    __daylight __dcgettext __default_morecore __deregister_frame __deregister_frame_info __dgettext __divdi3
    __dn_comp __dn_count_labels __dn_expand __dn_skipname __dup2 __duplocale __endmntent __environ
    __errno_location __expl __expm1l __fbufsize __fcntl __ffs __fgets_chk __fgets_unlocked_chk __fgetws_chk
    __fgetws_unlocked_chk __finite __finitef __finitel __flbf __fork __fp_nquery __fp_query __fp_resstat
    __fpclassify __fpclassifyf __fpclassifyl __fpending __fprintf_chk __fpu_control __fpurge __frame_state_for
    __freadable __freading __free_hook __freelocale __fsetlocking __fwprintf_chk __fwritable __fwriting
    __fxstat __fxstat64 __fxstatat __fxstatat64 __getcwd_chk __getdelim __getdomainname_chk __getgroups_chk
    __gethostname_chk __getlogin_r_chk __getmntent_r __getpagesize __getpgid __getpid __gets_chk
    __gettimeofday __getwd_chk __gmtime_r __gnu_Unwind_Find_exidx __h_errno_location __hostalias __isalnum_l
    __isalpha_l __isascii_l __isblank_l __iscntrl_l __isctype __isdigit_l __isgraph_l __isinf __isinff
    __isinfl __islower_l __isnan __isnanf __isnanl __isprint_l __ispunct_l __isspace_l __isupper_l
    __iswalnum_l __iswalpha_l __iswblank_l __iswcntrl_l __iswctype __iswctype_l __iswdigit_l __iswgraph_l
    __iswlower_l __iswprint_l __iswpunct_l __iswspace_l __iswupper_l __iswxdigit_l __isxdigit_l __ivaliduser
    __key_decryptsession_pk_LOCAL __key_encryptsession_pk_LOCAL __key_gendes_LOCAL __libc_allocate_rtsig
    __libc_calloc __libc_current_sigrtmax __libc_current_sigrtmin __libc_free __libc_freeres __libc_init_first
    __libc_mallinfo __libc_malloc __libc_mallopt __libc_memalign __libc_pvalloc __libc_realloc __libc_sa_len
    __libc_stack_end __libc_start_main __libc_valloc __loc_aton __loc_ntoa __lseek __lxstat __lxstat64
    __malloc_hook __malloc_initialize_hook __mbrlen __mbrtowc __mbsnrtowcs_chk __mbsrtowcs_chk __mbstowcs_chk
    __memalign_hook __memcpy_by2 __memcpy_by4 __memcpy_c __memcpy_chk __memcpy_g __memmove_chk __mempcpy
    __mempcpy_by2 __mempcpy_by4 __mempcpy_byn __mempcpy_chk __mempcpy_small __memset_cc __memset_ccn_by2
    __memset_ccn_by4 __memset_cg __memset_chk __memset_gcn_by2 __memset_gcn_by4 __memset_gg __moddi3
    __monstartup __morecore __nanosleep __newlocale __nl_langinfo_l __nldbl__IO_fprintf __nldbl__IO_printf
    __nldbl__IO_sprintf __nldbl__IO_sscanf __nldbl__IO_vfprintf __nldbl__IO_vfscanf __nldbl__IO_vsprintf
    __nldbl___asprintf __nldbl___fprintf_chk __nldbl___fwprintf_chk __nldbl___printf_chk __nldbl___printf_fp
    __nldbl___snprintf_chk __nldbl___sprintf_chk __nldbl___strfmon_l __nldbl___swprintf_chk
    __nldbl___syslog_chk __nldbl___vfprintf_chk __nldbl___vfscanf __nldbl___vfwprintf_chk
    __nldbl___vprintf_chk __nldbl___vsnprintf __nldbl___vsnprintf_chk __nldbl___vsprintf_chk __nldbl___vsscanf
    __nldbl___vstrfmon __nldbl___vstrfmon_l __nldbl___vswprintf_chk __nldbl___vsyslog_chk
    __nldbl___vwprintf_chk __nldbl___wprintf_chk __nldbl_asprintf __nldbl_dprintf __nldbl_fprintf
    __nldbl_fscanf __nldbl_fwprintf __nldbl_fwscanf __nldbl_nexttowardf __nldbl_obstack_printf
    __nldbl_obstack_vprintf __nldbl_printf __nldbl_printf_size __nldbl_scanf __nldbl_snprintf __nldbl_sprintf
    __nldbl_sscanf __nldbl_strfmon __nldbl_strfmon_l __nldbl_swprintf __nldbl_swscanf __nldbl_syslog
    __nldbl_vasprintf __nldbl_vdprintf __nldbl_vfprintf __nldbl_vfscanf __nldbl_vfwprintf __nldbl_vfwscanf
    __nldbl_vprintf __nldbl_vscanf __nldbl_vsnprintf __nldbl_vsprintf __nldbl_vsscanf __nldbl_vswprintf
    __nldbl_vswscanf __nldbl_vsyslog __nldbl_vwprintf __nldbl_vwscanf __nldbl_wprintf __nldbl_wscanf
    __nss_configure_lookup __nss_database_lookup __nss_group_lookup __nss_hostname_digits_dots
    __nss_hosts_lookup __nss_next __nss_passwd_lookup __open __open64 __overflow __p_cdname __p_cdnname
    __p_class __p_class_syms __p_fqname __p_fqnname __p_option __p_query __p_rcode __p_secstodate __p_time
    __p_type __p_type_syms __pipe __poll __pread64 __pread64_chk __pread_chk __printf_chk __printf_fp
    __profile_frequency __progname __progname_full __pthread_cleanup_routine __pthread_getspecific
    __pthread_key_create __pthread_mutex_destroy __pthread_mutex_init __pthread_mutex_lock
    __pthread_mutex_trylock __pthread_mutex_unlock __pthread_mutexattr_destroy __pthread_mutexattr_init
    __pthread_mutexattr_settype __pthread_once __pthread_register_cancel __pthread_register_cancel_defer
    __pthread_rwlock_destroy __pthread_rwlock_init __pthread_rwlock_rdlock __pthread_rwlock_tryrdlock
    __pthread_rwlock_trywrlock __pthread_rwlock_unlock __pthread_rwlock_wrlock __pthread_setspecific
    __pthread_unregister_cancel __pthread_unregister_cancel_restore __pthread_unwind_next __ptsname_r_chk
    __putlong __putshort __pwrite64 __rawmemchr __rcmd_errstr __read __read_chk __readlink_chk
    __readlinkat_chk __realloc_hook __realpath_chk __recv_chk __recvfrom_chk __register_atfork
    __register_frame __register_frame_info __register_frame_info_table __register_frame_table __res_close
    __res_dnok __res_hnok __res_hostalias __res_init __res_isourserver __res_mailok __res_mkquery
    __res_nameinquery __res_nclose __res_ninit __res_nmkquery __res_nquery __res_nquerydomain __res_nsearch
    __res_nsend __res_ownok __res_queriesmatch __res_query __res_querydomain __res_randomid __res_search
    __res_send __res_state __rpc_thread_createerr __rpc_thread_svc_fdset __rpc_thread_svc_max_pollfd
    __rpc_thread_svc_pollfd __sbrk __sched_get_priority_max __sched_get_priority_min __sched_getparam
    __sched_getscheduler __sched_setscheduler __sched_yield __secure_getenv __select __send __setmntent
    __setpgid __sigaction __sigaddset __sigdelset __sigismember __signbit __signbitf __signbitl __sigpause
    __sigsetjmp __sigsuspend __snprintf_chk __sprintf_chk __stack_chk_fail __stack_chk_guard __statfs __stpcpy
    __stpcpy_chk __stpcpy_g __stpcpy_small __stpncpy __stpncpy_chk __strcasecmp __strcasecmp_l __strcasestr
    __strcat_c __strcat_chk __strcat_g __strchr_c __strchr_g __strchrnul_c __strchrnul_g __strcmp_gg
    __strcoll_l __strcpy_chk __strcpy_g __strcpy_small __strcspn_c1 __strcspn_c2 __strcspn_c3 __strcspn_cg
    __strcspn_g __strdup __strerror_r __strfmon_l __strftime_l __strlen_g __strncasecmp_l __strncat_chk
    __strncat_g __strncmp_g __strncpy_by2 __strncpy_by4 __strncpy_byn __strncpy_chk __strncpy_gg __strndup
    __strpbrk_c2 __strpbrk_c3 __strpbrk_cg __strpbrk_g __strrchr_c __strrchr_g __strsep_1c __strsep_2c
    __strsep_3c __strsep_g __strspn_c1 __strspn_c2 __strspn_c3 __strspn_cg __strspn_g __strstr_cg __strstr_g
    __strtod_internal __strtod_l __strtof_internal __strtof_l __strtok_r __strtok_r_1c __strtol_internal
    __strtol_l __strtold_internal __strtold_l __strtoll_internal __strtoll_l __strtoq_internal
    __strtoul_internal __strtoul_l __strtoull_internal __strtoull_l __strtouq_internal __strverscmp
    __strxfrm_l __swprintf_chk __sym_ntop __sym_ntos __sym_ston __sysconf __sysctl __syslog_chk __sysv_signal
    __timezone __tls_get_addr __tls_get_offset __toascii_l __tolower_l __toupper_l __towctrans __towctrans_l
    __towlower_l __towupper_l __ttyname_r_chk __tzname __udivdi3 __uflow __umoddi3 __underflow __uselocale
    __vfork __vfprintf_chk __vfscanf __vfwprintf_chk __vprintf_chk __vsnprintf __vsnprintf_chk __vsprintf_chk
    __vsscanf __vswprintf_chk __vsyslog_chk __vwprintf_chk __wait __waitpid __wcpcpy_chk __wcpncpy_chk
    __wcrtomb_chk __wcscasecmp_l __wcscat_chk __wcscoll_l __wcscpy_chk __wcsftime_l __wcsncasecmp_l
    __wcsncat_chk __wcsncpy_chk __wcsnrtombs_chk __wcsrtombs_chk __wcstod_internal __wcstod_l
    __wcstof_internal __wcstof_l __wcstol_internal __wcstol_l __wcstold_internal __wcstold_l
    __wcstoll_internal __wcstoll_l __wcstombs_chk __wcstoul_internal __wcstoul_l __wcstoull_internal
    __wcstoull_l __wcsxfrm_l __wctomb_chk __wctrans_l __wctype_l __wmemcpy_chk __wmemmove_chk __wmempcpy_chk
    __wmemset_chk __woverflow __wprintf_chk __write __wuflow __wunderflow __xmknod __xmknodat __xpg_basename
    __xpg_sigpause __xpg_strerror_r __xstat __xstat64 _authenticate _dl_mcount _dl_mcount_wrapper
    _dl_mcount_wrapper_check _environ _exit _flushlbf _gethtbyaddr _gethtbyname _gethtbyname2 _gethtent
    _getlong _getshort _libc_intl_domainname _longjmp _mcleanup _mcount _nl_default_dirname
    _nl_domain_bindings _nl_msg_cat_cntr _null_auth _obstack _obstack_allocated_p _obstack_begin
    _obstack_begin_1 _obstack_free _obstack_memory_used _obstack_newchunk _pthread_cleanup_pop
    _pthread_cleanup_pop_restore _pthread_cleanup_push _pthread_cleanup_push_defer _r_debug _res _res_hconf
    _res_opcodes _rpc_dtablesize _seterr_reply _sethtent _setjmp _sys_errlist _sys_nerr _sys_siglist _tolower
    _toupper a64l abort abs accept access acct acos acosf acosh acoshf acoshl acosl addmntent addseverity
    adjtime adjtimex advance aio_cancel aio_cancel64 aio_error aio_error64 aio_fsync aio_fsync64 aio_init
    aio_read aio_read64 aio_return aio_return64 aio_suspend aio_suspend64 aio_write aio_write64 alarm
    alphasort alphasort64 arch_prctl argp_err_exit_status argp_error argp_failure argp_help argp_parse
    argp_program_bug_address argp_program_version argp_program_version_hook argp_state_help argp_usage
    argz_add argz_add_sep argz_append argz_count argz_create argz_create_sep argz_delete argz_extract
    argz_insert argz_next argz_replace argz_stringify asctime asctime_r asin asinf asinh asinhf asinhl asinl
    asprintf atan atan2 atan2f atan2l atanf atanh atanhf atanhl atanl atexit atof atoi atol atoll
    authdes_create authdes_getucred authdes_pk_create authnone_create authunix_create authunix_create_default
    backtrace backtrace_symbols backtrace_symbols_fd basename bcmp bcopy bdflush bind bind_textdomain_codeset
    bindresvport bindtextdomain brk bsd_signal bsearch btowc bzero cabs cabsf cabsl cacos cacosf cacosh
    cacoshf cacoshl cacosl calloc callrpc canonicalize_file_name capget capset carg cargf cargl casin casinf
    casinh casinhf casinhl casinl catan catanf catanh catanhf catanhl catanl catclose catgets catopen
    cbc_crypt cbrt cbrtf cbrtl ccos ccosf ccosh ccoshf ccoshl ccosl ceil ceilf ceill cexp cexpf cexpl
    cfgetispeed cfgetospeed cfmakeraw cfree cfsetispeed cfsetospeed cfsetspeed chdir chflags chmod chown
    chroot cimag cimagf cimagl clearenv clearerr clearerr_unlocked clnt_broadcast clnt_create
    clnt_pcreateerror clnt_perrno clnt_perror clnt_spcreateerror clnt_sperrno clnt_sperror clntraw_create
    clnttcp_create clntudp_bufcreate clntudp_create clntunix_create clock clock_getcpuclockid clock_getres
    clock_gettime clock_nanosleep clock_settime clog clog10 clog10f clog10l clogf clogl clone close closedir
    closelog confstr conj conjf conjl connect copysign copysignf copysignl cos cosf cosh coshf coshl cosl cpow
    cpowf cpowl cproj cprojf cprojl creal crealf creall creat creat64 create_module csin csinf csinh csinhf
    csinhl csinl csqrt csqrtf csqrtl ctan ctanf ctanh ctanhf ctanhl ctanl ctermid ctime ctime_r cuserid daemon
    daylight dcgettext dcngettext delete_module des_setparity dgettext difftime dirfd dirname div
    dl_iterate_phdr dladdr dladdr1 dlclose dlerror dlinfo dlmopen dlopen dlsym dlvsym dn_expand dngettext
    dprintf drand48 drand48_r drem dremf dreml dup dup2 duplocale dysize eaccess ecb_crypt ecvt ecvt_r
    endaliasent endfsent endgrent endhostent endmntent endnetent endnetgrent endprotoent endpwent endrpcent
    endservent endspent endttyent endusershell endutent endutxent environ envz_add envz_entry envz_get
    envz_merge envz_remove envz_strip epoll_create epoll_ctl epoll_wait erand48 erand48_r erf erfc erfcf erfcl
    erff erfl err error error_at_line error_message_count error_one_per_line error_print_progname errx
    ether_aton ether_aton_r ether_hostton ether_line ether_ntoa ether_ntoa_r ether_ntohost euidaccess execl
    execle execlp execv execve execvp exit exp exp10 exp10f exp10l exp2 exp2f exp2l expf expl expm1 expm1f
    expm1l fabs fabsf fabsl faccessat fattach fchdir fchflags fchmod fchmodat fchown fchownat fclose fcloseall
    fcntl fcvt fcvt_r fdatasync fdetach fdim fdimf fdiml fdopen fdopendir feclearexcept fedisableexcept
    feenableexcept fegetenv fegetexcept fegetexceptflag fegetround feholdexcept feof feof_unlocked
    feraiseexcept ferror ferror_unlocked fesetenv fesetexceptflag fesetround fetestexcept feupdateenv fexecve
    fflush fflush_unlocked ffs ffsl ffsll fgetc fgetc_unlocked fgetgrent fgetgrent_r fgetpos fgetpos64
    fgetpwent fgetpwent_r fgets fgets_unlocked fgetspent fgetspent_r fgetwc fgetwc_unlocked fgetws
    fgetws_unlocked fgetxattr fileno fileno_unlocked finite finitef finitel flistxattr flock flockfile floor
    floorf floorl fma fmaf fmal fmax fmaxf fmaxl fmemopen fmin fminf fminl fmod fmodf fmodl fmtmsg fnmatch
    fopen fopen64 fopencookie fork forkpty fpathconf fprintf fputc fputc_unlocked fputs fputs_unlocked fputwc
    fputwc_unlocked fputws fputws_unlocked fread fread_unlocked free freeaddrinfo freeifaddrs freelocale
    fremovexattr freopen freopen64 frexp frexpf frexpl fscanf fseek fseeko fseeko64 fsetpos fsetpos64
    fsetxattr fstatfs fstatfs64 fstatvfs fstatvfs64 fsync ftell ftello ftello64 ftime ftok ftruncate
    ftruncate64 ftrylockfile fts_children fts_close fts_open fts_read fts_set ftw ftw64 funlockfile futimes
    futimesat fwide fwprintf fwrite fwrite_unlocked fwscanf gai_cancel gai_error gai_strerror gai_suspend
    gamma gammaf gammal gcvt get_avphys_pages get_current_dir_name get_kernel_syms get_myaddress get_nprocs
    get_nprocs_conf get_phys_pages getaddrinfo getaddrinfo_a getaliasbyname getaliasbyname_r getaliasent
    getaliasent_r getc getc_unlocked getchar getchar_unlocked getcontext getcwd getdate getdate_err getdate_r
    getdelim getdirentries getdirentries64 getdomainname getdtablesize getegid getenv geteuid getfsent
    getfsfile getfsspec getgid getgrent getgrent_r getgrgid getgrgid_r getgrnam getgrnam_r getgrouplist
    getgroups gethostbyaddr gethostbyaddr_r gethostbyname gethostbyname2 gethostbyname2_r gethostbyname_r
    gethostent gethostent_r gethostid gethostname getifaddrs getipv4sourcefilter getitimer getline getloadavg
    getlogin getlogin_r getmntent getmntent_r getmsg getnameinfo getnetbyaddr getnetbyaddr_r getnetbyname
    getnetbyname_r getnetent getnetent_r getnetgrent getnetgrent_r getnetname getopt getopt_long
    getopt_long_only getpagesize getpass getpeername getpgid getpgrp getpid getpmsg getppid getpriority
    getprotobyname getprotobyname_r getprotobynumber getprotobynumber_r getprotoent getprotoent_r getpt
    getpublickey getpw getpwent getpwent_r getpwnam getpwnam_r getpwuid getpwuid_r getresgid getresuid
    getrlimit getrlimit64 getrpcbyname getrpcbyname_r getrpcbynumber getrpcbynumber_r getrpcent getrpcent_r
    getrpcport getrusage gets getsecretkey getservbyname getservbyname_r getservbyport getservbyport_r
    getservent getservent_r getsid getsockname getsockopt getsourcefilter getspent getspent_r getspnam
    getspnam_r getsubopt gettext gettimeofday getttyent getttynam getuid getusershell getutent getutent_r
    getutid getutid_r getutline getutline_r getutmp getutmpx getutxent getutxid getutxline getw getwc
    getwc_unlocked getwchar getwchar_unlocked getwd getxattr glob glob64 glob_pattern_p globfree globfree64
    gmtime gmtime_r gnu_dev_major gnu_dev_makedev gnu_dev_minor gnu_get_libc_release gnu_get_libc_version
    grantpt group_member gsignal gtty h_errlist h_nerr hasmntopt hcreate hcreate_r hdestroy hdestroy_r herror
    host2netname hsearch hsearch_r hstrerror htonl htons hypot hypotf hypotl iconv iconv_close iconv_open
    if_freenameindex if_indextoname if_nameindex if_nametoindex ilogb ilogbf ilogbl imaxabs imaxdiv
    in6addr_any in6addr_loopback inb index inet6_opt_append inet6_opt_find inet6_opt_finish inet6_opt_get_val
    inet6_opt_init inet6_opt_next inet6_opt_set_val inet6_option_alloc inet6_option_append inet6_option_find
    inet6_option_init inet6_option_next inet6_option_space inet6_rth_add inet6_rth_getaddr inet6_rth_init
    inet6_rth_reverse inet6_rth_segments inet6_rth_space inet_addr inet_aton inet_lnaof inet_makeaddr
    inet_net_ntop inet_net_pton inet_neta inet_netof inet_network inet_nsap_addr inet_nsap_ntoa inet_ntoa
    inet_ntop inet_pton init_module initgroups initstate initstate_r inl innetgr inotify_add_watch
    inotify_init inotify_rm_watch insque inw ioctl ioperm iopl iruserok iruserok_af isalnum isalnum_l isalpha
    isalpha_l isascii isastream isatty isblank isblank_l iscntrl iscntrl_l isctype isdigit isdigit_l isfdtype
    isgraph isgraph_l isinf isinff isinfl islower islower_l isnan isnanf isnanl isprint isprint_l ispunct
    ispunct_l isspace isspace_l isupper isupper_l iswalnum iswalnum_l iswalpha iswalpha_l iswblank iswblank_l
    iswcntrl iswcntrl_l iswctype iswctype_l iswdigit iswdigit_l iswgraph iswgraph_l iswlower iswlower_l
    iswprint iswprint_l iswpunct iswpunct_l iswspace iswspace_l iswupper iswupper_l iswxdigit iswxdigit_l
    isxdigit isxdigit_l j0 j0f j0l j1 j1f j1l jn jnf jnl jrand48 jrand48_r key_decryptsession
    key_decryptsession_pk key_encryptsession key_encryptsession_pk key_gendes key_get_conv
    key_secretkey_is_set key_setnet key_setsecret kill killpg klogctl l64a labs lchmod lchown lckpwdf lcong48
    lcong48_r ldexp ldexpf ldexpl ldiv lfind lgamma lgamma_r lgammaf lgammaf_r lgammal lgammal_r lgetxattr
    link linkat lio_listio lio_listio64 listen listxattr llabs lldiv llistxattr llrint llrintf llrintl llround
    llroundf llroundl llseek loc1 loc2 localeconv localtime localtime_r lockf lockf64 locs log log10 log10f
    log10l log1p log1pf log1pl log2 log2f log2l logb logbf logbl logf login login_tty logl logout logwtmp
    longjmp lrand48 lrand48_r lremovexattr lrint lrintf lrintl lround lroundf lroundl lsearch lseek lseek64
    lsetxattr lutimes madvise makecontext mallinfo malloc malloc_get_state malloc_set_state malloc_stats
    malloc_trim malloc_usable_size mallopt mallwatch matherr mblen mbrlen mbrtowc mbsinit mbsnrtowcs mbsrtowcs
    mbstowcs mbtowc mcheck mcheck_check_all mcheck_pedantic mcount memalign memccpy memchr memcmp memcpy
    memfrob memmem memmove mempcpy memrchr memset mincore mkdir mkdirat mkdtemp mkfifo mkfifoat mkstemp
    mkstemp64 mktemp mktime mlock mlockall mmap mmap64 modf modff modfl modify_ldt moncontrol monstartup mount
    mprobe mprotect mq_close mq_getattr mq_notify mq_open mq_receive mq_send mq_setattr mq_timedreceive
    mq_timedsend mq_unlink mrand48 mrand48_r mremap msgctl msgget msgrcv msgsnd msync mtrace munlock
    munlockall munmap muntrace nan nanf nanl nanosleep nearbyint nearbyintf nearbyintl netname2host
    netname2user newlocale nextafter nextafterf nextafterl nexttoward nexttowardf nexttowardl nfsservctl nftw
    nftw64 ngettext nice nl_langinfo nl_langinfo_l nrand48 nrand48_r ntohl ntohs ntp_adjtime ntp_gettime
    obstack_alloc_failed_handler obstack_exit_failure obstack_free obstack_printf obstack_vprintf on_exit open
    open64 open_memstream open_wmemstream openat openat64 opendir openlog openpty optarg opterr optind optopt
    outb outl outw parse_printf_format passwd2des pathconf pause pclose perror personality pipe pivot_root
    pmap_getmaps pmap_getport pmap_rmtcall pmap_set pmap_unset poll popen posix_fadvise posix_fadvise64
    posix_fallocate posix_fallocate64 posix_madvise posix_memalign posix_openpt posix_spawn
    posix_spawn_file_actions_addclose posix_spawn_file_actions_adddup2 posix_spawn_file_actions_addopen
    posix_spawn_file_actions_destroy posix_spawn_file_actions_init posix_spawnattr_destroy
    posix_spawnattr_getflags posix_spawnattr_getpgroup posix_spawnattr_getschedparam
    posix_spawnattr_getschedpolicy posix_spawnattr_getsigdefault posix_spawnattr_getsigmask
    posix_spawnattr_init posix_spawnattr_setflags posix_spawnattr_setpgroup posix_spawnattr_setschedparam
    posix_spawnattr_setschedpolicy posix_spawnattr_setsigdefault posix_spawnattr_setsigmask posix_spawnp pow
    pow10 pow10f pow10l powf powl ppoll prctl pread pread64 printf printf_size printf_size_info profil
    profil_counter program_invocation_name program_invocation_short_name pselect psignal pthread_atfork
    pthread_attr_destroy pthread_attr_getaffinity_np pthread_attr_getdetachstate pthread_attr_getguardsize
    pthread_attr_getinheritsched pthread_attr_getschedparam pthread_attr_getschedpolicy pthread_attr_getscope
    pthread_attr_getstack pthread_attr_getstackaddr pthread_attr_getstacksize pthread_attr_init
    pthread_attr_setaffinity_np pthread_attr_setdetachstate pthread_attr_setguardsize
    pthread_attr_setinheritsched pthread_attr_setschedparam pthread_attr_setschedpolicy pthread_attr_setscope
    pthread_attr_setstack pthread_attr_setstackaddr pthread_attr_setstacksize pthread_barrier_destroy
    pthread_barrier_init pthread_barrier_wait pthread_barrierattr_destroy pthread_barrierattr_getpshared
    pthread_barrierattr_init pthread_barrierattr_setpshared pthread_cancel pthread_cond_broadcast
    pthread_cond_destroy pthread_cond_init pthread_cond_signal pthread_cond_timedwait pthread_cond_wait
    pthread_condattr_destroy pthread_condattr_getclock pthread_condattr_getpshared pthread_condattr_init
    pthread_condattr_setclock pthread_condattr_setpshared pthread_create pthread_detach pthread_equal
    pthread_exit pthread_getaffinity_np pthread_getattr_np pthread_getconcurrency pthread_getcpuclockid
    pthread_getschedparam pthread_getspecific pthread_join pthread_key_create pthread_key_delete pthread_kill
    pthread_kill_other_threads_np pthread_mutex_consistent_np pthread_mutex_destroy
    pthread_mutex_getprioceiling pthread_mutex_init pthread_mutex_lock pthread_mutex_setprioceiling
    pthread_mutex_timedlock pthread_mutex_trylock pthread_mutex_unlock pthread_mutexattr_destroy
    pthread_mutexattr_getkind_np pthread_mutexattr_getprioceiling pthread_mutexattr_getprotocol
    pthread_mutexattr_getpshared pthread_mutexattr_getrobust_np pthread_mutexattr_gettype
    pthread_mutexattr_init pthread_mutexattr_setkind_np pthread_mutexattr_setprioceiling
    pthread_mutexattr_setprotocol pthread_mutexattr_setpshared pthread_mutexattr_setrobust_np
    pthread_mutexattr_settype pthread_once pthread_rwlock_destroy pthread_rwlock_init pthread_rwlock_rdlock
    pthread_rwlock_timedrdlock pthread_rwlock_timedwrlock pthread_rwlock_tryrdlock pthread_rwlock_trywrlock
    pthread_rwlock_unlock pthread_rwlock_wrlock pthread_rwlockattr_destroy pthread_rwlockattr_getkind_np
    pthread_rwlockattr_getpshared pthread_rwlockattr_init pthread_rwlockattr_setkind_np
    pthread_rwlockattr_setpshared pthread_self pthread_setaffinity_np pthread_setcancelstate
    pthread_setcanceltype pthread_setconcurrency pthread_setschedparam pthread_setschedprio
    pthread_setspecific pthread_sigmask pthread_spin_destroy pthread_spin_init pthread_spin_lock
    pthread_spin_trylock pthread_spin_unlock pthread_testcancel pthread_timedjoin_np pthread_tryjoin_np
    pthread_yield ptrace ptsname ptsname_r putc putc_unlocked putchar putchar_unlocked putenv putgrent putmsg
    putpmsg putpwent puts putspent pututline pututxline putw putwc putwc_unlocked putwchar putwchar_unlocked
    pvalloc pwrite pwrite64 qecvt qecvt_r qfcvt qfcvt_r qgcvt qsort query_module quotactl raise rand rand_r
    random random_r rawmemchr rcmd rcmd_af re_comp re_compile_fastmap re_compile_pattern re_exec re_match
    re_match_2 re_max_failures re_search re_search_2 re_set_registers re_set_syntax re_syntax_options read
    readahead readdir readdir64 readdir64_r readdir_r readlink readlinkat readv realloc realpath reboot recv
    recvfrom recvmsg regcomp regerror regexec regfree register_printf_function registerrpc remainder
    remainderf remainderl remap_file_pages remove removexattr remque remquo remquof remquol rename renameat
    res_gethostbyaddr res_gethostbyname res_gethostbyname2 res_init res_mkquery res_query res_querydomain
    res_search res_send_setqhook res_send_setrhook revoke rewind rewinddir rexec rexec_af rexecoptions rindex
    rint rintf rintl rmdir round roundf roundl rpc_createerr rpmatch rresvport rresvport_af rtime ruserok
    ruserok_af ruserpass sbrk scalb scalbf scalbl scalbln scalblnf scalblnl scalbn scalbnf scalbnl scandir
    scandir64 scanf sched_get_priority_max sched_get_priority_min sched_getaffinity sched_getparam
    sched_getscheduler sched_rr_get_interval sched_setaffinity sched_setparam sched_setscheduler sched_yield
    seed48 seed48_r seekdir select sem_close sem_destroy sem_getvalue sem_init sem_open sem_post sem_timedwait
    sem_trywait sem_unlink sem_wait semctl semget semop semtimedop send sendfile sendfile64 sendmsg sendto
    setaliasent setbuf setbuffer setcontext setdomainname setegid setenv seteuid setfsent setfsgid setfsuid
    setgid setgrent setgroups sethostent sethostid sethostname setipv4sourcefilter setitimer setjmp setlinebuf
    setlocale setlogin setlogmask setmntent setnetent setnetgrent setpgid setpgrp setpriority setprotoent
    setpwent setregid setresgid setresuid setreuid setrlimit setrlimit64 setrpcent setservent setsid
    setsockopt setsourcefilter setspent setstate setstate_r settimeofday setttyent setuid setusershell
    setutent setutxent setvbuf setxattr sgetspent sgetspent_r shm_open shm_unlink shmat shmctl shmdt shmget
    shutdown sigaction sigaddset sigaltstack sigandset sigblock sigdelset sigemptyset sigfillset siggetmask
    sighold sigignore siginterrupt sigisemptyset sigismember siglongjmp signal signgam significand
    significandf significandl sigorset sigpause sigpending sigprocmask sigqueue sigrelse sigreturn sigset
    sigsetmask sigstack sigsuspend sigtimedwait sigvec sigwait sigwaitinfo sin sincos sincosf sincosl sinf
    sinh sinhf sinhl sinl sleep snprintf sockatmark socket socketpair splice sprintf sprofil sqrt sqrtf sqrtl
    srand srand48 srand48_r srandom srandom_r sscanf ssignal sstk statfs statfs64 statvfs statvfs64 stderr
    stdin stdout step stime stpcpy stpncpy strcasecmp strcasecmp_l strcasestr strcat strchr strchrnul strcmp
    strcoll strcoll_l strcpy strcspn strdup strerror strerror_r strfmon strfmon_l strfry strftime strftime_l
    strlen strncasecmp strncasecmp_l strncat strncmp strncpy strndup strnlen strpbrk strptime strptime_l
    strrchr strsep strsignal strspn strstr strtod strtod_l strtof strtof_l strtoimax strtok strtok_r strtol
    strtol_l strtold strtold_l strtoll strtoll_l strtoq strtoul strtoul_l strtoull strtoull_l strtoumax
    strtouq strverscmp strxfrm strxfrm_l stty svc_exit svc_fdset svc_getreq svc_getreq_common svc_getreq_poll
    svc_getreqset svc_max_pollfd svc_pollfd svc_register svc_run svc_sendreply svc_unregister svcauthdes_stats
    svcerr_auth svcerr_decode svcerr_noproc svcerr_noprog svcerr_progvers svcerr_systemerr svcerr_weakauth
    svcfd_create svcraw_create svctcp_create svcudp_bufcreate svcudp_create svcudp_enablecache svcunix_create
    svcunixfd_create swab swapcontext swapoff swapon swprintf swscanf symlink symlinkat sync sys_errlist
    sys_nerr sys_sigabbrev sys_siglist syscall sysconf sysctl sysinfo syslog system sysv_signal tan tanf tanh
    tanhf tanhl tanl tcdrain tcflow tcflush tcgetattr tcgetpgrp tcgetsid tcsendbreak tcsetattr tcsetpgrp
    tdelete tdestroy tee telldir tempnam textdomain tfind tgamma tgammaf tgammal time timegm timelocal
    timer_create timer_delete timer_getoverrun timer_gettime timer_settime times timezone tmpfile tmpfile64
    tmpnam tmpnam_r toascii tolower tolower_l toupper toupper_l towctrans towctrans_l towlower towlower_l
    towupper towupper_l tr_break trunc truncate truncate64 truncf truncl tsearch ttyname ttyname_r ttyslot
    twalk tzname tzset ualarm ulckpwdf ulimit umask umount umount2 uname ungetc ungetwc unlink unlinkat
    unlockpt unsetenv unshare updwtmp updwtmpx uselib uselocale user2netname usleep ustat utime utimes
    utmpname utmpxname valloc vasprintf vdprintf verr verrx versionsort versionsort64 vfork vfprintf vfscanf
    vfwprintf vfwscanf vhangup vlimit vm86 vmsplice vprintf vscanf vsnprintf vsprintf vsscanf vswprintf
    vswscanf vsyslog vtimes vwarn vwarnx vwprintf vwscanf wait wait3 wait4 waitid waitpid warn warnx wcpcpy
    wcpncpy wcrtomb wcscasecmp wcscasecmp_l wcscat wcschr wcschrnul wcscmp wcscoll wcscoll_l wcscpy wcscspn
    wcsdup wcsftime wcsftime_l wcslen wcsncasecmp wcsncasecmp_l wcsncat wcsncmp wcsncpy wcsnlen wcsnrtombs
    wcspbrk wcsrchr wcsrtombs wcsspn wcsstr wcstod wcstod_l wcstof wcstof_l wcstoimax wcstok wcstol wcstol_l
    wcstold wcstold_l wcstoll wcstoll_l wcstombs wcstoq wcstoul wcstoul_l wcstoull wcstoull_l wcstoumax
    wcstouq wcswcs wcswidth wcsxfrm wcsxfrm_l wctob wctomb wctrans wctrans_l wctype wctype_l wcwidth wmemchr
    wmemcmp wmemcpy wmemmove wmempcpy wmemset wordexp wordfree wprintf write writev wscanf xdecrypt
    xdr_accepted_reply xdr_array xdr_authdes_cred xdr_authdes_verf xdr_authunix_parms xdr_bool xdr_bytes
    xdr_callhdr xdr_callmsg xdr_char xdr_cryptkeyarg xdr_cryptkeyarg2 xdr_cryptkeyres xdr_des_block xdr_double
    xdr_enum xdr_float xdr_free xdr_getcredres xdr_hyper xdr_int xdr_int16_t xdr_int32_t xdr_int64_t
    xdr_int8_t xdr_key_netstarg xdr_key_netstres xdr_keybuf xdr_keystatus xdr_long xdr_longlong_t
    xdr_netnamestr xdr_netobj xdr_opaque xdr_opaque_auth xdr_pmap xdr_pmaplist xdr_pointer xdr_quad_t
    xdr_reference xdr_rejected_reply xdr_replymsg xdr_rmtcall_args xdr_rmtcallres xdr_short xdr_sizeof
    xdr_string xdr_u_char xdr_u_hyper xdr_u_int xdr_u_long xdr_u_longlong_t xdr_u_quad_t xdr_u_short
    xdr_uint16_t xdr_uint32_t xdr_uint64_t xdr_uint8_t xdr_union xdr_unixcred xdr_vector xdr_void
    xdr_wrapstring xdrmem_create xdrrec_create xdrrec_endofrecord xdrrec_eof xdrrec_skiprecord xdrstdio_create
    xencrypt xprt_register xprt_unregister y0 y0f y0l y1 y1f y1l yn ynf ynl
  2.6: >-
    __sched_cpucount epoll_pwait futimens sched_getcpu strerror_l sync_file_range utimensat
  2.7: >-
    __fread_chk __fread_unlocked_chk __isoc99_fscanf __isoc99_fwscanf __isoc99_scanf __isoc99_sscanf
    __isoc99_swscanf __isoc99_vfscanf __isoc99_vfwscanf __isoc99_vscanf __isoc99_vsscanf __isoc99_vswscanf
    __isoc99_vwscanf __isoc99_wscanf __mq_open_2 __nldbl___isoc99_fscanf __nldbl___isoc99_fwscanf
    __nldbl___isoc99_scanf __nldbl___isoc99_sscanf __nldbl___isoc99_swscanf __nldbl___isoc99_vfscanf
    __nldbl___isoc99_vfwscanf __nldbl___isoc99_vscanf __nldbl___isoc99_vsscanf __nldbl___isoc99_vswscanf
    __nldbl___isoc99_vwscanf __nldbl___isoc99_wscanf __open64_2 __open_2 __openat64_2 __openat_2
    __sched_cpualloc __sched_cpufree eventfd eventfd_read eventfd_write mkostemp mkostemp64 signalfd
  2.8: >-
    __asprintf_chk __dprintf_chk __gnu_mcount_nc __nldbl___asprintf_chk __nldbl___dprintf_chk
    __nldbl___obstack_printf_chk __nldbl___obstack_vprintf_chk __nldbl___vasprintf_chk __nldbl___vdprintf_chk
    __obstack_printf_chk __obstack_vprintf_chk __vasprintf_chk __vdprintf_chk qsort_r timerfd_create
    timerfd_gettime timerfd_settime
  2.9: >-
    dup3 epoll_create1 inotify_init1 ns_datetosecs ns_format_ttl ns_get16 ns_get32 ns_initparse ns_makecanon
    ns_msg_getflag ns_name_compress ns_name_ntol ns_name_ntop ns_name_pack ns_name_pton ns_name_rollback
    ns_name_skip ns_name_uncompress ns_name_unpack ns_parse_ttl ns_parserr ns_put16 ns_put32 ns_samedomain
    ns_samename ns_skiprr ns_sprintrr ns_sprintrrf ns_subdomain pipe2
  2.10: >-
    __cxa_at_quick_exit __posix_getopt accept4 endsgent fallocate fallocate64 fgetsgent fgetsgent_r getsgent
    getsgent_r getsgnam getsgnam_r malloc_info preadv preadv64 psiginfo putsgent pwritev pwritev64 quick_exit
    register_printf_modifier register_printf_specifier register_printf_type setsgent sgetsgent sgetsgent_r
  2.11: >-
    __longjmp_chk execvpe mkostemps mkostemps64 mkstemps mkstemps64 pthread_sigqueue
  2.12: >-
    ntp_gettimex pthread_getname_np pthread_mutex_consistent pthread_mutexattr_getrobust
    pthread_mutexattr_setrobust pthread_setname_np recvmmsg
  2.13: >-
    __fentry__ fanotify_init fanotify_mark prlimit prlimit64
  2.14: >-
    clock_adjtime name_to_handle_at open_by_handle_at sendmmsg setns syncfs
  2.15: >-
    __acos_finite __acosf_finite __acosh_finite __acoshf_finite __acoshl_finite __acosl_finite __asin_finite
    __asinf_finite __asinl_finite __atan2_finite __atan2f_finite __atan2l_finite __atanh_finite
    __atanhf_finite __atanhl_finite __cosh_finite __coshf_finite __coshl_finite __exp10_finite __exp10f_finite
    __exp10l_finite __exp2_finite __exp2f_finite __exp2l_finite __exp_finite __expf_finite __expl_finite
    __fdelt_chk __fdelt_warn __fmod_finite __fmodf_finite __fmodl_finite __gamma_r_finite __gammaf_r_finite
    __gammal_r_finite __hypot_finite __hypotf_finite __hypotl_finite __j0_finite __j0f_finite __j0l_finite
    __j1_finite __j1f_finite __j1l_finite __jn_finite __jnf_finite __jnl_finite __lgamma_r_finite
    __lgammaf_r_finite __lgammal_r_finite __log10_finite __log10f_finite __log10l_finite __log2_finite
    __log2f_finite __log2l_finite __log_finite __logf_finite __logl_finite __pow_finite __powf_finite
    __powl_finite __remainder_finite __remainderf_finite __remainderl_finite __scalb_finite __scalbf_finite
    __scalbl_finite __sinh_finite __sinhf_finite __sinhl_finite __sqrt_finite __sqrtf_finite __sqrtl_finite
    __y0_finite __y0f_finite __y0l_finite __y1_finite __y1f_finite __y1l_finite __yn_finite __ynf_finite
    __ynl_finite process_vm_readv process_vm_writev scandirat scandirat64
  2.16: >-
    __getauxval __poll_chk __ppoll_chk aligned_alloc c16rtomb c32rtomb getauxval mbrtoc16 mbrtoc32
    timespec_get
  2.17: >-
    __fe_dfl_env __fe_enabled_env __fe_nomask_env __fe_nonieee_env __ppc_get_timebase_freq secure_getenv
  2.18: >-
    __cxa_thread_atexit_impl __issignaling __issignalingf __issignalingl pthread_getattr_default_np
    pthread_setattr_default_np
  2.22: >-
    _ZGVbN2v_cos _ZGVbN2v_exp _ZGVbN2v_log _ZGVbN2v_sin _ZGVbN2vv_pow _ZGVbN2vvv_sincos _ZGVbN4v_cosf
    _ZGVbN4v_expf _ZGVbN4v_logf _ZGVbN4v_sinf _ZGVbN4vv_powf _ZGVbN4vvv_sincosf _ZGVcN4v_cos _ZGVcN4v_exp
    _ZGVcN4v_log _ZGVcN4v_sin _ZGVcN4vv_pow _ZGVcN4vvv_sincos _ZGVcN8v_cosf _ZGVcN8v_expf _ZGVcN8v_logf
    _ZGVcN8v_sinf _ZGVcN8vv_powf _ZGVcN8vvv_sincosf _ZGVdN4v_cos _ZGVdN4v_exp _ZGVdN4v_log _ZGVdN4v_sin
    _ZGVdN4vv_pow _ZGVdN4vvv_sincos _ZGVdN8v_cosf _ZGVdN8v_expf _ZGVdN8v_logf _ZGVdN8v_sinf _ZGVdN8vv_powf
    _ZGVdN8vvv_sincosf _ZGVeN16v_cosf _ZGVeN16v_expf _ZGVeN16v_logf _ZGVeN16v_sinf _ZGVeN16vv_powf
    _ZGVeN16vvv_sincosf _ZGVeN8v_cos _ZGVeN8v_exp _ZGVeN8v_log _ZGVeN8v_sin _ZGVeN8vv_pow _ZGVeN8vvv_sincos
    __tls_get_addr_opt
  2.23: >-
    __parse_hwcap_and_convert_at_platform __signgam fts64_children fts64_close fts64_open fts64_read fts64_set
  2.24: >-
    nextdown nextdownf nextdownl nextup nextupf nextupl
  2.25: >-
    __explicit_bzero_chk __fe_dfl_mode __iscanonicall __iseqsig __iseqsigf __iseqsigl canonicalize
    canonicalizef canonicalizel explicit_bzero fegetmode fesetexcept fesetmode fetestexceptflag fmaxmag
    fmaxmagf fmaxmagl fminmag fminmagf fminmagl fromfp fromfpf fromfpl fromfpx fromfpxf fromfpxl getentropy
    getpayload getpayloadf getpayloadl getrandom llogb llogbf llogbl roundeven roundevenf roundevenl
    setpayload setpayloadf setpayloadl setpayloadsig setpayloadsigf setpayloadsigl strfromd strfromf strfroml
    totalorder totalorderf totalorderl totalordermag totalordermagf totalordermagl ufromfp ufromfpf ufromfpl
    ufromfpx ufromfpxf ufromfpxl
  2.26: >-
    __acosf128_finite __acoshf128_finite __asinf128_finite __atan2f128_finite __atanhf128_finite
    __coshf128_finite __exp10f128_finite __exp2f128_finite __expf128_finite __finitef128 __fmodf128_finite
    __fpclassifyf128 __gammaf128_r_finite __hypotf128_finite __iseqsigf128 __isinff128 __isnanf128
    __issignalingf128 __j0f128_finite __j1f128_finite __jnf128_finite __lgammaf128_r_finite __log10f128_finite
    __log2f128_finite __logf128_finite __powf128_finite __remainderf128_finite __signbitf128 __sinhf128_finite
    __sqrtf128_finite __strtof128_internal __wcstof128_internal __y0f128_finite __y1f128_finite
    __ynf128_finite acosf128 acoshf128 asinf128 asinhf128 atan2f128 atanf128 atanhf128 cabsf128 cacosf128
    cacoshf128 canonicalizef128 cargf128 casinf128 casinhf128 catanf128 catanhf128 cbrtf128 ccosf128 ccoshf128
    ceilf128 cexpf128 cimagf128 clog10f128 clogf128 conjf128 copysignf128 cosf128 coshf128 cpowf128 cprojf128
    crealf128 csinf128 csinhf128 csqrtf128 ctanf128 ctanhf128 erfcf128 erff128 exp10f128 exp2f128 expf128
    expm1f128 fabsf128 fdimf128 floorf128 fmaf128 fmaxf128 fmaxmagf128 fminf128 fminmagf128 fmodf128 frexpf128
    fromfpf128 fromfpxf128 getpayloadf128 hypotf128 ilogbf128 j0f128 j1f128 jnf128 ldexpf128 lgammaf128
    lgammaf128_r llogbf128 llrintf128 llroundf128 log10f128 log1pf128 log2f128 logbf128 logf128 lrintf128
    lroundf128 modff128 nanf128 nearbyintf128 nextafterf128 nextdownf128 nextupf128 powf128 preadv2 preadv64v2
    pwritev2 pwritev64v2 reallocarray remainderf128 remquof128 rintf128 roundevenf128 roundf128 scalblnf128
    scalbnf128 setpayloadf128 setpayloadsigf128 sincosf128 sinf128 sinhf128 sqrtf128 strfromf128 strtof128
    strtof128_l tanf128 tanhf128 tgammaf128 totalorderf128 totalordermagf128 truncf128 ufromfpf128
    ufromfpxf128 wcstof128 wcstof128_l y0f128 y1f128 ynf128
  2.27: >-
    __riscv_flush_icache acosf32 acosf32x acosf64 acosf64x acoshf32 acoshf32x acoshf64 acoshf64x asinf32
    asinf32x asinf64 asinf64x asinhf32 asinhf32x asinhf64 asinhf64x atan2f32 atan2f32x atan2f64 atan2f64x
    atanf32 atanf32x atanf64 atanf64x atanhf32 atanhf32x atanhf64 atanhf64x cabsf32 cabsf32x cabsf64 cabsf64x
    cacosf32 cacosf32x cacosf64 cacosf64x cacoshf32 cacoshf32x cacoshf64 cacoshf64x canonicalizef32
    canonicalizef32x canonicalizef64 canonicalizef64x cargf32 cargf32x cargf64 cargf64x casinf32 casinf32x
    casinf64 casinf64x casinhf32 casinhf32x casinhf64 casinhf64x catanf32 catanf32x catanf64 catanf64x
    catanhf32 catanhf32x catanhf64 catanhf64x cbrtf32 cbrtf32x cbrtf64 cbrtf64x ccosf32 ccosf32x ccosf64
    ccosf64x ccoshf32 ccoshf32x ccoshf64 ccoshf64x ceilf32 ceilf32x ceilf64 ceilf64x cexpf32 cexpf32x cexpf64
    cexpf64x cimagf32 cimagf32x cimagf64 cimagf64x clog10f32 clog10f32x clog10f64 clog10f64x clogf32 clogf32x
    clogf64 clogf64x conjf32 conjf32x conjf64 conjf64x copy_file_range copysignf32 copysignf32x copysignf64
    copysignf64x cosf32 cosf32x cosf64 cosf64x coshf32 coshf32x coshf64 coshf64x cpowf32 cpowf32x cpowf64
    cpowf64x cprojf32 cprojf32x cprojf64 cprojf64x crealf32 crealf32x crealf64 crealf64x csinf32 csinf32x
    csinf64 csinf64x csinhf32 csinhf32x csinhf64 csinhf64x csqrtf32 csqrtf32x csqrtf64 csqrtf64x ctanf32
    ctanf32x ctanf64 ctanf64x ctanhf32 ctanhf32x ctanhf64 ctanhf64x erfcf32 erfcf32x erfcf64 erfcf64x erff32
    erff32x erff64 erff64x exp10f32 exp10f32x exp10f64 exp10f64x exp2f32 exp2f32x exp2f64 exp2f64x expf32
    expf32x expf64 expf64x expm1f32 expm1f32x expm1f64 expm1f64x fabsf32 fabsf32x fabsf64 fabsf64x fdimf32
    fdimf32x fdimf64 fdimf64x floorf32 floorf32x floorf64 floorf64x fmaf32 fmaf32x fmaf64 fmaf64x fmaxf32
    fmaxf32x fmaxf64 fmaxf64x fmaxmagf32 fmaxmagf32x fmaxmagf64 fmaxmagf64x fminf32 fminf32x fminf64 fminf64x
    fminmagf32 fminmagf32x fminmagf64 fminmagf64x fmodf32 fmodf32x fmodf64 fmodf64x frexpf32 frexpf32x
    frexpf64 frexpf64x fromfpf32 fromfpf32x fromfpf64 fromfpf64x fromfpxf32 fromfpxf32x fromfpxf64 fromfpxf64x
    getpayloadf32 getpayloadf32x getpayloadf64 getpayloadf64x hypotf32 hypotf32x hypotf64 hypotf64x ilogbf32
    ilogbf32x ilogbf64 ilogbf64x j0f32 j0f32x j0f64 j0f64x j1f32 j1f32x j1f64 j1f64x jnf32 jnf32x jnf64 jnf64x
    ldexpf32 ldexpf32x ldexpf64 ldexpf64x lgammaf32 lgammaf32_r lgammaf32x lgammaf32x_r lgammaf64 lgammaf64_r
    lgammaf64x lgammaf64x_r llogbf32 llogbf32x llogbf64 llogbf64x llrintf32 llrintf32x llrintf64 llrintf64x
    llroundf32 llroundf32x llroundf64 llroundf64x log10f32 log10f32x log10f64 log10f64x log1pf32 log1pf32x
    log1pf64 log1pf64x log2f32 log2f32x log2f64 log2f64x logbf32 logbf32x logbf64 logbf64x logf32 logf32x
    logf64 logf64x lrintf32 lrintf32x lrintf64 lrintf64x lroundf32 lroundf32x lroundf64 lroundf64x
    memfd_create mlock2 modff32 modff32x modff64 modff64x nanf32 nanf32x nanf64 nanf64x nearbyintf32
    nearbyintf32x nearbyintf64 nearbyintf64x nextafterf32 nextafterf32x nextafterf64 nextafterf64x nextdownf32
    nextdownf32x nextdownf64 nextdownf64x nextupf32 nextupf32x nextupf64 nextupf64x pkey_alloc pkey_free
    pkey_get pkey_mprotect pkey_set powf32 powf32x powf64 powf64x remainderf32 remainderf32x remainderf64
    remainderf64x remquof32 remquof32x remquof64 remquof64x rintf32 rintf32x rintf64 rintf64x roundevenf32
    roundevenf32x roundevenf64 roundevenf64x roundf32 roundf32x roundf64 roundf64x scalblnf32 scalblnf32x
    scalblnf64 scalblnf64x scalbnf32 scalbnf32x scalbnf64 scalbnf64x setpayloadf32 setpayloadf32x
    setpayloadf64 setpayloadf64x setpayloadsigf32 setpayloadsigf32x setpayloadsigf64 setpayloadsigf64x
    sincosf32 sincosf32x sincosf64 sincosf64x sinf32 sinf32x sinf64 sinf64x sinhf32 sinhf32x sinhf64 sinhf64x
    sqrtf32 sqrtf32x sqrtf64 sqrtf64x strfromf32 strfromf32x strfromf64 strfromf64x strtof32 strtof32_l
    strtof32x strtof32x_l strtof64 strtof64_l strtof64x strtof64x_l tanf32 tanf32x tanf64 tanf64x tanhf32
    tanhf32x tanhf64 tanhf64x tgammaf32 tgammaf32x tgammaf64 tgammaf64x totalorderf32 totalorderf32x
    totalorderf64 totalorderf64x totalordermagf32 totalordermagf32x totalordermagf64 totalordermagf64x
    truncf32 truncf32x truncf64 truncf64x ufromfpf32 ufromfpf32x ufromfpf64 ufromfpf64x ufromfpxf32
    ufromfpxf32x ufromfpxf64 ufromfpxf64x wcstof32 wcstof32_l wcstof32x wcstof32x_l wcstof64 wcstof64_l
    wcstof64x wcstof64x_l y0f32 y0f32x y0f64 y0f64x y1f32 y1f32x y1f64 y1f64x ynf32 ynf32x ynf64 ynf64x
  2.28: >-
    __nldbl_daddl __nldbl_ddivl __nldbl_dmull __nldbl_dsubl call_once cnd_broadcast cnd_destroy cnd_init
    cnd_signal cnd_timedwait cnd_wait daddl ddivl dmull dsubl f32addf128 f32addf32x f32addf64 f32addf64x
    f32divf128 f32divf32x f32divf64 f32divf64x f32mulf128 f32mulf32x f32mulf64 f32mulf64x f32subf128
    f32subf32x f32subf64 f32subf64x f32xaddf128 f32xaddf64 f32xaddf64x f32xdivf128 f32xdivf64 f32xdivf64x
    f32xmulf128 f32xmulf64 f32xmulf64x f32xsubf128 f32xsubf64 f32xsubf64x f64addf128 f64addf64x f64divf128
    f64divf64x f64mulf128 f64mulf64x f64subf128 f64subf64x f64xaddf128 f64xdivf128 f64xmulf128 f64xsubf128
    fadd faddl fcntl64 fdiv fdivl fmul fmull fsub fsubl mtx_destroy mtx_init mtx_lock mtx_timedlock
    mtx_trylock mtx_unlock renameat2 statx thrd_create thrd_current thrd_detach thrd_equal thrd_exit thrd_join
    thrd_sleep thrd_yield tss_create tss_delete tss_get tss_set
  2.29: >-
    getcpu posix_spawn_file_actions_addchdir_np posix_spawn_file_actions_addfchdir_np
  2.30: >-
    __nldbl_argp_error __nldbl_argp_failure __nldbl_err __nldbl_error __nldbl_error_at_line __nldbl_errx
    __nldbl_verr __nldbl_verrx __nldbl_vwarn __nldbl_vwarnx __nldbl_warn __nldbl_warnx getdents64 gettid
    pthread_cond_clockwait pthread_mutex_clocklock pthread_rwlock_clockrdlock pthread_rwlock_clockwrlock
    sem_clockwait tgkill twalk_r
  2.31: >-
    pthread_clockjoin_np
  2.32: >-
    __acoshieee128 __acosieee128 __argp_errorieee128 __argp_failureieee128 __asinhieee128 __asinieee128
    __asprintf_chkieee128 __asprintfieee128 __atan2ieee128 __atanhieee128 __atanieee128 __cabsieee128
    __cacoshieee128 __cacosieee128 __canonicalizeieee128 __cargieee128 __casinhieee128 __casinieee128
    __catanhieee128 __catanieee128 __cbrtieee128 __ccoshieee128 __ccosieee128 __ceilieee128 __cexpieee128
    __cimagieee128 __clog10ieee128 __clogieee128 __conjieee128 __copysignieee128 __coshieee128 __cosieee128
    __cpowieee128 __cprojieee128 __crealieee128 __csinhieee128 __csinieee128 __csqrtieee128 __ctanhieee128
    __ctanieee128 __dprintf_chkieee128 __dprintfieee128 __erfcieee128 __erfieee128 __errieee128
    __error_at_lineieee128 __errorieee128 __errxieee128 __exp10ieee128 __exp2ieee128 __expieee128
    __expm1ieee128 __f32addieee128 __f32divieee128 __f32mulieee128 __f32subieee128 __f64addieee128
    __f64divieee128 __f64mulieee128 __f64subieee128 __fabsieee128 __fdimieee128 __floorieee128 __fmaieee128
    __fmaxieee128 __fmaxmagieee128 __fminieee128 __fminmagieee128 __fmodieee128 __fprintf_chkieee128
    __fprintfieee128 __frexpieee128 __fromfpieee128 __fromfpxieee128 __fscanfieee128 __fwprintf_chkieee128
    __fwprintfieee128 __fwscanfieee128 __getpayloadieee128 __hypotieee128 __ilogbieee128
    __isoc99_fscanfieee128 __isoc99_fwscanfieee128 __isoc99_scanfieee128 __isoc99_sscanfieee128
    __isoc99_swscanfieee128 __isoc99_vfscanfieee128 __isoc99_vfwscanfieee128 __isoc99_vscanfieee128
    __isoc99_vsscanfieee128 __isoc99_vswscanfieee128 __isoc99_vwscanfieee128 __isoc99_wscanfieee128
    __j0ieee128 __j1ieee128 __jnieee128 __ldexpieee128 __lgammaieee128 __lgammaieee128_r
    __libc_single_threaded __llogbieee128 __llrintieee128 __llroundieee128 __log10ieee128 __log1pieee128
    __log2ieee128 __logbieee128 __logieee128 __lrintieee128 __lroundieee128 __modfieee128 __nanieee128
    __nearbyintieee128 __nextafterieee128 __nextdownieee128 __nexttoward_to_ieee128 __nexttowardf_to_ieee128
    __nexttowardieee128 __nextupieee128 __obstack_printf_chkieee128 __obstack_printfieee128
    __obstack_vprintf_chkieee128 __obstack_vprintfieee128 __powieee128 __printf_chkieee128
    __printf_sizeieee128 __printfieee128 __qecvtieee128 __qecvtieee128_r __qfcvtieee128 __qfcvtieee128_r
    __qgcvtieee128 __remainderieee128 __remquoieee128 __rintieee128 __roundevenieee128 __roundieee128
    __scalbieee128 __scalblnieee128 __scalbnieee128 __scanfieee128 __setpayloadieee128 __setpayloadsigieee128
    __significandieee128 __sincosieee128 __sinhieee128 __sinieee128 __snprintf_chkieee128 __snprintfieee128
    __sprintf_chkieee128 __sprintfieee128 __sqrtieee128 __sscanfieee128 __strfmon_lieee128 __strfmonieee128
    __strfromieee128 __strtoieee128 __strtoieee128_l __swprintf_chkieee128 __swprintfieee128 __swscanfieee128
    __syslog_chkieee128 __syslogieee128 __tanhieee128 __tanieee128 __tgammaieee128 __totalorderieee128
    __totalordermagieee128 __truncieee128 __ufromfpieee128 __ufromfpxieee128 __vasprintf_chkieee128
    __vasprintfieee128 __vdprintf_chkieee128 __vdprintfieee128 __verrieee128 __verrxieee128
    __vfprintf_chkieee128 __vfprintfieee128 __vfscanfieee128 __vfwprintf_chkieee128 __vfwprintfieee128
    __vfwscanfieee128 __vprintf_chkieee128 __vprintfieee128 __vscanfieee128 __vsnprintf_chkieee128
    __vsnprintfieee128 __vsprintf_chkieee128 __vsprintfieee128 __vsscanfieee128 __vswprintf_chkieee128
    __vswprintfieee128 __vswscanfieee128 __vsyslog_chkieee128 __vsyslogieee128 __vwarnieee128 __vwarnxieee128
    __vwprintf_chkieee128 __vwprintfieee128 __vwscanfieee128 __warnieee128 __warnxieee128 __wcstoieee128
    __wcstoieee128_l __wprintf_chkieee128 __wprintfieee128 __wscanfieee128 __y0ieee128 __y1ieee128 __ynieee128
    pthread_attr_getsigmask_np pthread_attr_setsigmask_np sigabbrev_np sigdescr_np strerrordesc_np
    strerrorname_np
  2.33: >-
    __x86_get_cpuid_feature_leaf fstat fstat64 fstatat fstatat64 lstat lstat64 mallinfo2 mknod mknodat stat
    stat64
  2.34: >-
    _Fork ___adjtimex64 __adjtime64 __aio_suspend_time64 __clock_adjtime64 __clock_getres64 __clock_gettime64
    __clock_nanosleep_time64 __clock_settime64 __cnd_timedwait64 __ctime64 __ctime64_r __difftime64
    __fcntl_time64 __fstat64_time64 __fstatat64_time64 __fts64_children_time64 __fts64_close_time64
    __fts64_open_time64 __fts64_read_time64 __fts64_set_time64 __ftw64_time64 __futimens64 __futimes64
    __futimesat64 __gai_suspend_time64 __getitimer64 __getrusage64 __getsockopt64 __gettimeofday64
    __glob64_time64 __globfree64_time64 __gmtime64 __gmtime64_r __ioctl_time64 __localtime64 __localtime64_r
    __lstat64_time64 __lutimes64 __mktime64 __mq_timedreceive_time64 __mq_timedsend_time64 __msgctl64
    __mtx_timedlock64 __nanosleep64 __nftw64_time64 __ntp_gettime64 __ntp_gettimex64 __ppoll64 __prctl_time64
    __pselect64 __pthread_clockjoin_np64 __pthread_cond_clockwait64 __pthread_cond_timedwait64
    __pthread_mutex_clocklock64 __pthread_mutex_timedlock64 __pthread_rwlock_clockrdlock64
    __pthread_rwlock_clockwrlock64 __pthread_rwlock_timedrdlock64 __pthread_rwlock_timedwrlock64
    __pthread_timedjoin_np64 __recvmmsg64 __recvmsg64 __sched_rr_get_interval64 __select64 __sem_clockwait64
    __sem_timedwait64 __semctl64 __semtimedop64 __sendmmsg64 __sendmsg64 __setitimer64 __setsockopt64
    __settimeofday64 __shmctl64 __sigtimedwait64 __stat64_time64 __thrd_sleep64 __time64 __timegm64
    __timer_gettime64 __timer_settime64 __timerfd_gettime64 __timerfd_settime64 __timespec_get64
    __timespec_getres64 __utime64 __utimensat64 __utimes64 __wait3_time64 __wait4_time64 close_range closefrom
    dn_comp dn_skipname execveat posix_spawn_file_actions_addclosefrom_np res_dnok res_hnok res_mailok
    res_nmkquery res_nquery res_nquerydomain res_nsearch res_nsend res_ownok res_send timespec_getres
  2.35: >-
    _ZGVbN2v_acos _ZGVbN2v_acosh _ZGVbN2v_asin _ZGVbN2v_asinh _ZGVbN2v_atan _ZGVbN2v_atanh _ZGVbN2v_cbrt
    _ZGVbN2v_cosh _ZGVbN2v_erf _ZGVbN2v_erfc _ZGVbN2v_exp10 _ZGVbN2v_exp2 _ZGVbN2v_expm1 _ZGVbN2v_log10
    _ZGVbN2v_log1p _ZGVbN2v_log2 _ZGVbN2v_sinh _ZGVbN2v_tan _ZGVbN2v_tanh _ZGVbN2vv_atan2 _ZGVbN2vv_hypot
    _ZGVbN4v_acosf _ZGVbN4v_acoshf _ZGVbN4v_asinf _ZGVbN4v_asinhf _ZGVbN4v_atanf _ZGVbN4v_atanhf
    _ZGVbN4v_cbrtf _ZGVbN4v_coshf _ZGVbN4v_erfcf _ZGVbN4v_erff _ZGVbN4v_exp10f _ZGVbN4v_exp2f _ZGVbN4v_expm1f
    _ZGVbN4v_log10f _ZGVbN4v_log1pf _ZGVbN4v_log2f _ZGVbN4v_sinhf _ZGVbN4v_tanf _ZGVbN4v_tanhf
    _ZGVbN4vv_atan2f _ZGVbN4vv_hypotf _ZGVcN4v_acos _ZGVcN4v_acosh _ZGVcN4v_asin _ZGVcN4v_asinh _ZGVcN4v_atan
    _ZGVcN4v_atanh _ZGVcN4v_cbrt _ZGVcN4v_cosh _ZGVcN4v_erf _ZGVcN4v_erfc _ZGVcN4v_exp10 _ZGVcN4v_exp2
    _ZGVcN4v_expm1 _ZGVcN4v_log10 _ZGVcN4v_log1p _ZGVcN4v_log2 _ZGVcN4v_sinh _ZGVcN4v_tan _ZGVcN4v_tanh
    _ZGVcN4vv_atan2 _ZGVcN4vv_hypot _ZGVcN8v_acosf _ZGVcN8v_acoshf _ZGVcN8v_asinf _ZGVcN8v_asinhf
    _ZGVcN8v_atanf _ZGVcN8v_atanhf _ZGVcN8v_cbrtf _ZGVcN8v_coshf _ZGVcN8v_erfcf _ZGVcN8v_erff _ZGVcN8v_exp10f
    _ZGVcN8v_exp2f _ZGVcN8v_expm1f _ZGVcN8v_log10f _ZGVcN8v_log1pf _ZGVcN8v_log2f _ZGVcN8v_sinhf _ZGVcN8v_tanf
    _ZGVcN8v_tanhf _ZGVcN8vv_atan2f _ZGVcN8vv_hypotf _ZGVdN4v_acos _ZGVdN4v_acosh _ZGVdN4v_asin _ZGVdN4v_asinh
    _ZGVdN4v_atan _ZGVdN4v_atanh _ZGVdN4v_cbrt _ZGVdN4v_cosh _ZGVdN4v_erf _ZGVdN4v_erfc _ZGVdN4v_exp10
    _ZGVdN4v_exp2 _ZGVdN4v_expm1 _ZGVdN4v_log10 _ZGVdN4v_log1p _ZGVdN4v_log2 _ZGVdN4v_sinh _ZGVdN4v_tan
    _ZGVdN4v_tanh _ZGVdN4vv_atan2 _ZGVdN4vv_hypot _ZGVdN8v_acosf _ZGVdN8v_acoshf _ZGVdN8v_asinf
    _ZGVdN8v_asinhf _ZGVdN8v_atanf _ZGVdN8v_atanhf _ZGVdN8v_cbrtf _ZGVdN8v_coshf _ZGVdN8v_erfcf _ZGVdN8v_erff
    _ZGVdN8v_exp10f _ZGVdN8v_exp2f _ZGVdN8v_expm1f _ZGVdN8v_log10f _ZGVdN8v_log1pf _ZGVdN8v_log2f
    _ZGVdN8v_sinhf _ZGVdN8v_tanf _ZGVdN8v_tanhf _ZGVdN8vv_atan2f _ZGVdN8vv_hypotf _ZGVeN16v_acosf
    _ZGVeN16v_acoshf _ZGVeN16v_asinf _ZGVeN16v_asinhf _ZGVeN16v_atanf _ZGVeN16v_atanhf _ZGVeN16v_cbrtf
    _ZGVeN16v_coshf _ZGVeN16v_erfcf _ZGVeN16v_erff _ZGVeN16v_exp10f _ZGVeN16v_exp2f _ZGVeN16v_expm1f
    _ZGVeN16v_log10f _ZGVeN16v_log1pf _ZGVeN16v_log2f _ZGVeN16v_sinhf _ZGVeN16v_tanf _ZGVeN16v_tanhf
    _ZGVeN16vv_atan2f _ZGVeN16vv_hypotf _ZGVeN8v_acos _ZGVeN8v_acosh _ZGVeN8v_asin _ZGVeN8v_asinh
    _ZGVeN8v_atan _ZGVeN8v_atanh _ZGVeN8v_cbrt _ZGVeN8v_cosh _ZGVeN8v_erf _ZGVeN8v_erfc _ZGVeN8v_exp10
    _ZGVeN8v_exp2 _ZGVeN8v_expm1 _ZGVeN8v_log10 _ZGVeN8v_log1p _ZGVeN8v_log2 _ZGVeN8v_sinh _ZGVeN8v_tan
    _ZGVeN8v_tanh _ZGVeN8vv_atan2 _ZGVeN8vv_hypot __epoll_pwait2_time64 __f32fmaieee128 __f32sqrtieee128
    __f64fmaieee128 __f64sqrtieee128 __fmaximum_mag_numieee128 __fmaximum_magieee128 __fmaximum_numieee128
    __fmaximumieee128 __fminimum_mag_numieee128 __fminimum_magieee128 __fminimum_numieee128 __fminimumieee128
    __memcmpeq __rseq_flags __rseq_offset __rseq_size _dl_find_object dfmal dsqrtl epoll_pwait2 f32fmaf128
    f32fmaf32x f32fmaf64 f32fmaf64x f32sqrtf128 f32sqrtf32x f32sqrtf64 f32sqrtf64x f32xfmaf128 f32xfmaf64
    f32xfmaf64x f32xsqrtf128 f32xsqrtf64 f32xsqrtf64x f64fmaf128 f64fmaf64x f64sqrtf128 f64sqrtf64x
    f64xfmaf128 f64xsqrtf128 ffma ffmal fmaximum fmaximum_mag fmaximum_mag_num fmaximum_mag_numf
    fmaximum_mag_numf128 fmaximum_mag_numf32 fmaximum_mag_numf32x fmaximum_mag_numf64 fmaximum_mag_numf64x
    fmaximum_mag_numl fmaximum_magf fmaximum_magf128 fmaximum_magf32 fmaximum_magf32x fmaximum_magf64
    fmaximum_magf64x fmaximum_magl fmaximum_num fmaximum_numf fmaximum_numf128 fmaximum_numf32
    fmaximum_numf32x fmaximum_numf64 fmaximum_numf64x fmaximum_numl fmaximumf fmaximumf128 fmaximumf32
    fmaximumf32x fmaximumf64 fmaximumf64x fmaximuml fminimum fminimum_mag fminimum_mag_num fminimum_mag_numf
    fminimum_mag_numf128 fminimum_mag_numf32 fminimum_mag_numf32x fminimum_mag_numf64 fminimum_mag_numf64x
    fminimum_mag_numl fminimum_magf fminimum_magf128 fminimum_magf32 fminimum_magf32x fminimum_magf64
    fminimum_magf64x fminimum_magl fminimum_num fminimum_numf fminimum_numf128 fminimum_numf32
    fminimum_numf32x fminimum_numf64 fminimum_numf64x fminimum_numl fminimumf fminimumf128 fminimumf32
    fminimumf32x fminimumf64 fminimumf64x fminimuml fsqrt fsqrtl posix_spawn_file_actions_addtcsetpgrp_np
  2.36: >-
    arc4random arc4random_buf arc4random_uniform c8rtomb fsconfig fsmount fsopen fspick mbrtoc8 mount_setattr
    move_mount open_tree pidfd_getfd pidfd_open pidfd_send_signal process_madvise process_mrelease
  2.37: >-
    __ppoll64_chk
  2.38: >-
    _ZGVnN2v_cos _ZGVnN2v_exp _ZGVnN2v_log _ZGVnN2v_sin _ZGVnN4v_cosf _ZGVnN4v_expf _ZGVnN4v_logf
    _ZGVnN4v_sinf _ZGVsMxv_cos _ZGVsMxv_cosf _ZGVsMxv_exp _ZGVsMxv_expf _ZGVsMxv_log _ZGVsMxv_logf
    _ZGVsMxv_sin _ZGVsMxv_sinf __isoc23_fscanf __isoc23_fscanfieee128 __isoc23_fwscanf __isoc23_fwscanfieee128
    __isoc23_scanf __isoc23_scanfieee128 __isoc23_sscanf __isoc23_sscanfieee128 __isoc23_strtoimax
    __isoc23_strtol __isoc23_strtol_l __isoc23_strtoll __isoc23_strtoll_l __isoc23_strtoul __isoc23_strtoul_l
    __isoc23_strtoull __isoc23_strtoull_l __isoc23_strtoumax __isoc23_swscanf __isoc23_swscanfieee128
    __isoc23_vfscanf __isoc23_vfscanfieee128 __isoc23_vfwscanf __isoc23_vfwscanfieee128 __isoc23_vscanf
    __isoc23_vscanfieee128 __isoc23_vsscanf __isoc23_vsscanfieee128 __isoc23_vswscanf __isoc23_vswscanfieee128
    __isoc23_vwscanf __isoc23_vwscanfieee128 __isoc23_wcstoimax __isoc23_wcstol __isoc23_wcstol_l
    __isoc23_wcstoll __isoc23_wcstoll_l __isoc23_wcstoul __isoc23_wcstoul_l __isoc23_wcstoull
    __isoc23_wcstoull_l __isoc23_wcstoumax __isoc23_wscanf __isoc23_wscanfieee128 __nldbl___isoc23_fscanf
    __nldbl___isoc23_fwscanf __nldbl___isoc23_scanf __nldbl___isoc23_sscanf __nldbl___isoc23_swscanf
    __nldbl___isoc23_vfscanf __nldbl___isoc23_vfwscanf __nldbl___isoc23_vscanf __nldbl___isoc23_vsscanf
    __nldbl___isoc23_vswscanf __nldbl___isoc23_vwscanf __nldbl___isoc23_wscanf __strlcat_chk __strlcpy_chk
    __wcslcat_chk __wcslcpy_chk strlcat strlcpy wcslcat wcslcpy
  2.39: >-
    _ZGVnN2v_acos _ZGVnN2v_acosf _ZGVnN2v_asin _ZGVnN2v_asinf _ZGVnN2v_atan _ZGVnN2v_atanf _ZGVnN2v_cosf
    _ZGVnN2v_exp10 _ZGVnN2v_exp10f _ZGVnN2v_exp2 _ZGVnN2v_exp2f _ZGVnN2v_expf _ZGVnN2v_expm1 _ZGVnN2v_expm1f
    _ZGVnN2v_log10 _ZGVnN2v_log10f _ZGVnN2v_log1p _ZGVnN2v_log1pf _ZGVnN2v_log2 _ZGVnN2v_log2f _ZGVnN2v_logf
    _ZGVnN2v_sinf _ZGVnN2v_tan _ZGVnN2v_tanf _ZGVnN2vv_atan2 _ZGVnN2vv_atan2f _ZGVnN4v_acosf _ZGVnN4v_asinf
    _ZGVnN4v_atanf _ZGVnN4v_exp10f _ZGVnN4v_exp2f _ZGVnN4v_expm1f _ZGVnN4v_log10f _ZGVnN4v_log1pf
    _ZGVnN4v_log2f _ZGVnN4v_tanf _ZGVnN4vv_atan2f _ZGVsMxv_acos _ZGVsMxv_acosf _ZGVsMxv_asin _ZGVsMxv_asinf
    _ZGVsMxv_atan _ZGVsMxv_atanf _ZGVsMxv_exp10 _ZGVsMxv_exp10f _ZGVsMxv_exp2 _ZGVsMxv_exp2f _ZGVsMxv_expm1
    _ZGVsMxv_expm1f _ZGVsMxv_log10 _ZGVsMxv_log10f _ZGVsMxv_log1p _ZGVsMxv_log1pf _ZGVsMxv_log2 _ZGVsMxv_log2f
    _ZGVsMxv_tan _ZGVsMxv_tanf _ZGVsMxvv_atan2 _ZGVsMxvv_atan2f __parse_hwcap_3_4_and_convert_at_platform
    pidfd_getpid pidfd_spawn pidfd_spawnp posix_spawnattr_getcgroup_np posix_spawnattr_setcgroup_np
    stdc_bit_ceil_uc stdc_bit_ceil_ui stdc_bit_ceil_ul stdc_bit_ceil_ull stdc_bit_ceil_us stdc_bit_floor_uc
    stdc_bit_floor_ui stdc_bit_floor_ul stdc_bit_floor_ull stdc_bit_floor_us stdc_bit_width_uc
    stdc_bit_width_ui stdc_bit_width_ul stdc_bit_width_ull stdc_bit_width_us stdc_count_ones_uc
    stdc_count_ones_ui stdc_count_ones_ul stdc_count_ones_ull stdc_count_ones_us stdc_count_zeros_uc
    stdc_count_zeros_ui stdc_count_zeros_ul stdc_count_zeros_ull stdc_count_zeros_us stdc_first_leading_one_uc
    stdc_first_leading_one_ui stdc_first_leading_one_ul stdc_first_leading_one_ull stdc_first_leading_one_us
    stdc_first_leading_zero_uc stdc_first_leading_zero_ui stdc_first_leading_zero_ul
    stdc_first_leading_zero_ull stdc_first_leading_zero_us stdc_first_trailing_one_uc
    stdc_first_trailing_one_ui stdc_first_trailing_one_ul stdc_first_trailing_one_ull
    stdc_first_trailing_one_us stdc_first_trailing_zero_uc stdc_first_trailing_zero_ui
    stdc_first_trailing_zero_ul stdc_first_trailing_zero_ull stdc_first_trailing_zero_us
    stdc_has_single_bit_uc stdc_has_single_bit_ui stdc_has_single_bit_ul stdc_has_single_bit_ull
    stdc_has_single_bit_us stdc_leading_ones_uc stdc_leading_ones_ui stdc_leading_ones_ul
    stdc_leading_ones_ull stdc_leading_ones_us stdc_leading_zeros_uc stdc_leading_zeros_ui
    stdc_leading_zeros_ul stdc_leading_zeros_ull stdc_leading_zeros_us stdc_trailing_ones_uc
    stdc_trailing_ones_ui stdc_trailing_ones_ul stdc_trailing_ones_ull stdc_trailing_ones_us
    stdc_trailing_zeros_uc stdc_trailing_zeros_ui stdc_trailing_zeros_ul stdc_trailing_zeros_ull
    stdc_trailing_zeros_us
  2.40: >-
    _ZGVnN2v_acosh _ZGVnN2v_acoshf _ZGVnN2v_asinh _ZGVnN2v_asinhf _ZGVnN2v_atanh _ZGVnN2v_atanhf _ZGVnN2v_cbrt
    _ZGVnN2v_cbrtf _ZGVnN2v_cosh _ZGVnN2v_coshf _ZGVnN2v_erf _ZGVnN2v_erfc _ZGVnN2v_erfcf _ZGVnN2v_erff
    _ZGVnN2v_sinh _ZGVnN2v_sinhf _ZGVnN2v_tanh _ZGVnN2v_tanhf _ZGVnN2vv_hypot _ZGVnN2vv_hypotf _ZGVnN2vv_pow
    _ZGVnN2vv_powf _ZGVnN4v_acoshf _ZGVnN4v_asinhf _ZGVnN4v_atanhf _ZGVnN4v_cbrtf _ZGVnN4v_coshf
    _ZGVnN4v_erfcf _ZGVnN4v_erff _ZGVnN4v_sinhf _ZGVnN4v_tanhf _ZGVnN4vv_hypotf _ZGVnN4vv_powf _ZGVsMxv_acosh
    _ZGVsMxv_acoshf _ZGVsMxv_asinh _ZGVsMxv_asinhf _ZGVsMxv_atanh _ZGVsMxv_atanhf _ZGVsMxv_cbrt _ZGVsMxv_cbrtf
    _ZGVsMxv_cosh _ZGVsMxv_coshf _ZGVsMxv_erf _ZGVsMxv_erfc _ZGVsMxv_erfcf _ZGVsMxv_erff _ZGVsMxv_sinh
    _ZGVsMxv_sinhf _ZGVsMxv_tanh _ZGVsMxv_tanhf _ZGVsMxvv_hypot _ZGVsMxvv_hypotf _ZGVsMxvv_pow _ZGVsMxvv_powf
    __exp10m1ieee128 __exp2m1ieee128 __log10p1ieee128 __log2p1ieee128 __logp1ieee128 __riscv_hwprobe exp10m1
    exp10m1f exp10m1f128 exp10m1f32 exp10m1f32x exp10m1f64 exp10m1f64x exp10m1l exp2m1 exp2m1f exp2m1f128
    exp2m1f32 exp2m1f32x exp2m1f64 exp2m1f64x exp2m1l log10p1 log10p1f log10p1f128 log10p1f32 log10p1f32x
    log10p1f64 log10p1f64x log10p1l log2p1 log2p1f log2p1f128 log2p1f32 log2p1f32x log2p1f64 log2p1f64x
    log2p1l logp1 logp1f logp1f128 logp1f32 logp1f32x logp1f64 logp1f64x logp1l
  2.41: >-
    _ZGVnN2v_cospi _ZGVnN2v_cospif _ZGVnN2v_logp1 _ZGVnN2v_logp1f _ZGVnN2v_sinpi _ZGVnN2v_sinpif
    _ZGVnN2v_tanpi _ZGVnN2v_tanpif _ZGVnN4v_cospif _ZGVnN4v_logp1f _ZGVnN4v_sinpif _ZGVnN4v_tanpif
    _ZGVsMxv_cospi _ZGVsMxv_cospif _ZGVsMxv_logp1 _ZGVsMxv_logp1f _ZGVsMxv_sinpi _ZGVsMxv_sinpif
    _ZGVsMxv_tanpi _ZGVsMxv_tanpif __acospiieee128 __asinpiieee128 __atan2piieee128 __atanpiieee128
    __cospiieee128 __sinpiieee128 __tanpiieee128 acospi acospif acospif128 acospif32 acospif32x acospif64
    acospif64x acospil asinpi asinpif asinpif128 asinpif32 asinpif32x asinpif64 asinpif64x asinpil atan2pi
    atan2pif atan2pif128 atan2pif32 atan2pif32x atan2pif64 atan2pif64x atan2pil atanpi atanpif atanpif128
    atanpif32 atanpif32x atanpif64 atanpif64x atanpil cospi cospif cospif128 cospif32 cospif32x cospif64
    cospif64x cospil sched_getattr sched_setattr sinpi sinpif sinpif128 sinpif32 sinpif32x sinpif64 sinpif64x
    sinpil tanpi tanpif tanpif128 tanpif32 tanpif32x tanpif64 tanpif64x tanpil
  2.42: >-
    __inet_ntop_chk __inet_pton_chk cfgetibaud cfgetobaud cfsetbaud cfsetibaud cfsetobaud compoundn compoundnf
    compoundnf128 compoundnf32 compoundnf32x compoundnf64 compoundnf64x compoundnl pown pownf pownf128 pownf32
    pownf32x pownf64 pownf64x pownl powr powrf powrf128 powrf32 powrf32x powrf64 powrf64x powrl
    pthread_gettid_np rootn rootnf rootnf128 rootnf32 rootnf32x rootnf64 rootnf64x rootnl rsqrt rsqrtf
    rsqrtf128 rsqrtf32 rsqrtf32x rsqrtf64 rsqrtf64x rsqrtl uabs uimaxabs ulabs ullabs
  2.43: >-
    __memset_explicit_chk free_aligned_sized free_sized memalignment memset_explicit mseal openat2 umaxabs
