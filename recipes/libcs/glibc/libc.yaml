schema: 1
system: gnu
usual: true
sonames: [libc.so.6]
version: {file: libc.so.6, mark: " release version ", pattern: "release version ([0-9]+\\.[0-9]+)"}
