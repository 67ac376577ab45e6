# Compiles one of GCC's own sources faster than its makefile would, with less optimization and precompiled headers.
# usage: gcc-object.pl --survey SOURCE...     once, in the folder gcc of the source
#        gcc-object.pl OBJECT SOURCE COMMAND...
use strict;
use warnings;

my $folder = '/build/openings';
my @profile_flags = split ' ', $ENV{PROFILE_FLAGS} // '';

# Picks an optimization level. An ordinary run of GCC spends almost no time in the first group of files, and little in
# the second.
sub level_of {
  # With a profile, the compiler knows by itself which code is hot.
  return '-O2' if @profile_flags;
  local $_ = shift =~ s/\.\w+$//r;
  return '-Og' if m{^(
    (analyzer|text-art|diagnostics|sym-exec)/.* | diagnostic-.* | .*pretty-print | print-.* | .*-dump.* | gcov.* |
    insn-emit.* | insn-opinit | omp-.* | graphite.* | sel-sched.* | modulo-sched | ddg | reload1? | caller-save |
    trans-mem | ipa-strub | gimple-(lower-bitint|harden-.*|crc-.*) | tree-(parloops|nested) | (a|t|ub)san | sanopt |
    auto-profile | ctf.* | btf.* | dwarf2(ctf|codeview) | godump | gcc | collect2 | lto-wrapper | gengtype.* |
    .*-builtins.* | c/gimple-parser | c-family/c-(ada-spec|omp)
  )$}x;
  return '-O1' if m{^(
    fortran/.* | (generic|gimple)-match.* | insn-(output|dfatab|latencytab|automata) | options.* | opts.* |
    tree-(vect-.*|loop-distribution|data-ref|predcom) | gimple-(loop-.*|ssa-sprintf|ssa-store-merging) |
    ipa-(devirt|icf.*) | range-op-float | cp/(coroutines|contracts|error|module|reflect) | c-family/c-(format|warn)
  )$}x;
  return '-O2';
}

# An opening is a run of #include lines at the start of a source. Returns those that could be precompiled, longest
# first.
sub openings_of {
  my ($source) = @_;
  open my $file, '<', $source or die "$source: $!\n";
  my $text = do { local $/; <$file> } =~ s{/\*.*?\*/|//[^\n]*}{}gsr;
  my $opening = sprintf "// %s %s\n", level_of($source), $source =~ s{[^/]*$}{}r;
  my @openings;
  while ($text =~ m{\G\s*(#include "[\w./-]+"|#define INCLUDE_\w+) *$}gm) {
    $opening .= "$1\n";
    unshift @openings, $opening if $opening =~ m{"(coretypes|analyzer/common)\.h"};
  }
  return @openings;
}

# Gives each source the longest opening that enough others share to pay for precompiling it.
sub survey {
  my (%users, $count);
  for my $source (@_) { push @{ $users{$_} }, $source for openings_of($source) }
  mkdir $folder or die "$folder: $!\n";
  my $link_of = sub { "$folder/" . shift =~ tr{/}{+}r };
  for my $opening (sort { length $b <=> length $a or $a cmp $b } keys %users) {
    my @sources = grep { !-l $link_of->($_) } @{ $users{$opening} };
    next if @sources < 8;
    my $header = "$folder/" . ++$count . '.h';
    open my $file, '>', $header or die "$header: $!\n";
    print $file $opening;
    symlink $header, $link_of->($_) for @sources;
  }
}

sub compile {
  my ($object, $source, @command) = @_;
  my (@flags, @files);
  while (defined(my $word = shift @command)) {
    if ($word =~ /^-(o|MT|MF)$/) { push @files, $word, shift @command }
    elsif ($word eq $source || $word =~ /^-(MMD|MP)$/) { push @files, $word }
    elsif ($word eq '-O2') { push @flags, level_of($object), @profile_flags }
    # Warnings cost time, and nobody reads them.
    elsif ($word !~ /^-(W(?!no-|[alp],)|pedantic)/) { push @flags, $word }
  }
  my $header = readlink "$folder/" . $source =~ s{.*/src/gcc/}{}r =~ tr{/}{+}r;
  # Whichever source comes first makes the header, so all that use it must have the same macros.
  if ($header && !grep { /^-D(?!(IN_GCC|IN_GCC_FRONTEND|CROSS_DIRECTORY_STRUCTURE|HAVE_CONFIG_H)$)/ } @flags) {
    my $variant = $header =~ s/\.h$/'-' . unpack('%32N*', join ' ', grep(!m{^-Wno-}, @flags), '   ') . '.h'/er;
    open my $lock, '<', $header or die "$header: $!\n";
    flock $lock, 2;
    if (!-e "$variant.gch") {
      link $header, $variant;
      system(@flags, '-w', '-iquote', $source =~ s{/[^/]*$}{}r, '-x', 'c++-header', $variant) == 0 or exit 1;
    }
    push @flags, '-include', $variant;
  }
  # A profile that does not fit is a warning, which must stop the build.
  exec @flags, @profile_flags ? "-frandom-seed=$object" : '-w', @files;
}

if ($ARGV[0] eq '--survey') { survey(@ARGV[ 1 .. $#ARGV ]) } else { compile(@ARGV) }
