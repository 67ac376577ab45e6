description: Raspbian wheezy
extends: common/distribution-sysroot.yaml
sysroot:
  repositories:
    - type: deb
      mirror: raspbian-legacy
      path: raspbian
      suite: wheezy
      archived: true
      key:
        mirror: raspbian-legacy
        path: raspbian.public.key
        fingerprint: A0DA38D0D76E8B5D638872819165938D90FDDD2E
  packages: [libc6-dev]
