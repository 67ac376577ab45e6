# What images, wheels and vendors call our systems. The rows are as in targets/common/names.yaml.

# For the whole name. What follows the system is then read as a machine.
whole:
  - {from: '^docker://(.+)$', to: $1}
  - {from: '^(.+)@sha256:[0-9a-f]{64}(/.+)?$', to: $1$2}
  # A registry, and Docker Hub's folders.
  - {from: '^([a-z0-9][a-z0-9.-]*\.[a-z]+|localhost)(:[0-9]+)?/(docker/)?(.+)$', to: $4}
  - {from: '^(library|pypa|redhat|suse|bci|opensuse|centos|rockylinux|almalinux|amazonlinux|fedora|ubuntu|lts)/((debian|ubuntu|alpine|centos|rockylinux|almalinux|amazonlinux|fedora|ubi|leap|sle|bci|m[a-z]+linux).*)$',
     to: $2}
  - {from: '^library/(.+)$', to: $1}
  - {from: '^(amd64|i386|arm32v[5-7]|arm64v8|ppc64le|riscv64|s390x)/([^/]+)$', to: $2/$1}
  # A wheel's tags. Of several for the platform, the first is the oldest.
  - {from: '^[a-z]{2}[0-9]+[a-z0-9.]*-[a-z0-9_]+-(m[a-z]+linux.+)$', to: $1}
  - {from: '^(m[a-z]+linux[a-z0-9_]+)(\.m[a-z]+linux[a-z0-9_]+)*(:latest|:[0-9][^:/]*)?$', to: $1}
  # Debian's "armhf" is ARMv7, and theirs is ARMv6.
  - {from: '^(.*(alpine|rasp).*)[/_-]armhf$', to: $1/armv6}
  - {from: '^(rasp.*)/(arm|arm-linux-gnueabihf)$', to: $1/armv6}
  # GitHub's runners.
  - {from: '^(ubuntu-[0-9.]+)-arm$', to: $1/aarch64}

# For the system alone. Numbers then come off its end until it is known, so rhel8.6 is rhel8.
release:
  - {from: '^(ubi[0-9]+)(/ubi)?(-minimal|-micro|-init)?(:latest|:[0-9][0-9.-]*)?$', to: $1}
  - {from: '^(.+[0-9]):latest$', to: $1}
  # Flavours and dates of an image.
  - {from: '^(.+)-(slim|minimal|base|init|backports|ubi|lts|[0-9]{8}(\.[0-9]+)?)$', to: $1}
  # These images name their system last.
  - {from: '^(buildpack-deps|eclipse-temurin|gcc|golang|node|openjdk|perl|php|python|ruby|rust):(.*-)?([a-z][a-z0-9.]*)$',
     to: $3}
  - {from: '^debian[:/ -](wheezy|jessie|stretch|buster|bullseye|bookworm|trixie)$', to: $1}
  - {from: '^ubuntu[:/ -](trusty|xenial|bionic|focal|jammy|noble|resolute)$', to: $1}
  - {from: '^rasp[a-z-]+[:/ -]bullseye$', to: raspios11}
  - {from: '^rasp[a-z-]+[:/ -]bookworm$', to: raspios12}
  - {from: '^rasp[a-z-]+[:/ -]trixie$', to: raspios13}
  - {from: '^centos[:-]?(centos|stream)[:-]?([0-9].*)$', to: centos$2}
  - {from: '^(opensuse-leap|opensuse|leap|sle15|bci-base)[: -]?(1[56](\.[0-9.]+)?)$', to: sles$2}
  - {from: '^([a-z]+)[:/ _-]v?([0-9].*)$', to: $1$2}
  - {from: '^(rockylinux|alma|ol|redhat)([0-9].*)$', to: rhel$2}
  - {from: '^(sles[0-9]+)[ -]?sp([0-9])$', to: $1.$2}
  # As in an RPM's name.
  - {from: '^(el[0-9]+)_[0-9]+$', to: $1}

# Tags that stand for another release every year, as they are typed. `of` is their distribution.
moving:
  - {from: '^(.*/)?(alpine|fedora|debian|ubuntu|centos|amazonlinux|almalinux|rockylinux|oraclelinux|rasp[a-z]+)(-minimal)?:(latest|(old)*stable|testing|unstable|sid|edge|rawhide|rolling|devel)([/@_-].*)?$',
     of: $2}
  - {from: '^(.*/)?alpine:3([/@_-].*)?$', of: alpine}
  - {from: '^(.*/)?[a-z-]+:(.*-)?alpine3?(-slim)?([/@].*)?$', of: alpine}
  # An image with no tag is the latest.
  - {from: '^(docker://|[a-z0-9][^/]*\.[a-z]+/|([a-z0-9].*/)?(library|fedora|amd64|i386|arm32v[5-7]|arm64v8|ppc64le|riscv64|s390x)/)(alpine|fedora)(-minimal)?([/@].*)?$',
     of: $4}
