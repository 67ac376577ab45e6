# What rootsmith knows of each named mirror; see docs/mirrors.md.
#   apt-suites     an apt source of this machine that serves one of these is this mirror
#   conda-channel  the channel whose address this machine's conda client is asked for
#   proxy-variable a variable of the environment that lists its addresses
#   public         tried last, in order; {date} is the day that the file was locked
#   instead        what the error offers when no address serves
schema: 1
mirrors:
  debian:
    apt-suites: [buster, bullseye, bookworm, trixie, forky, sid, oldoldstable, oldstable, stable, testing, unstable]
    public:
      - https://mirrors.kernel.org/debian
      - https://ftp.fau.de/debian
      - https://snapshot.debian.org/archive/debian/{date}T235959Z
      - https://archive.debian.org/debian
  debian-security:
    apt-suites: [buster/updates, bullseye-security, bookworm-security, trixie-security, forky-security,
                 oldoldstable-security, oldstable-security, stable-security, testing-security]
    public:
      - https://security.debian.org/debian-security
      - https://snapshot.debian.org/archive/debian-security/{date}T235959Z
      - https://archive.debian.org/debian-security
  debian-archive:
    instead: For Debian 7 on ARMv7, the spec glibc2.13-armv7 needs no such archive.
    public:
      - https://archive.debian.org/debian
  raspbian-legacy:
    public:
      - http://legacy.raspbian.org
      # For the key, which Raspbian documents at this address.
      - https://archive.raspbian.org
  centos-vault:
    public:
      - https://vault.centos.org
      - https://archive.kernel.org/centos-vault
  conda-forge:
    conda-channel: conda-forge
    public:
      - https://prefix.dev/conda-forge
      - https://mirrors.tuna.tsinghua.edu.cn/anaconda/cloud/conda-forge
  crates-io:
    instead: >-
      To do with no mirror, run 'cargo vendor'. Wrong bytes may also mean that Cargo.lock was changed: compare it with
      version control.
    public:
      - https://index.crates.io
  go-proxy:
    proxy-variable: GOPROXY
    instead: >-
      To do with no mirror, run 'go mod vendor'. 'go mod tidy' drops the modules that are not needed. Wrong bytes may
      also mean that go.sum was changed: compare it with version control.
    public:
      - https://proxy.golang.org
  gnu:
    public:
      - https://ftp.gnu.org/gnu
      - https://mirrors.kernel.org/gnu
