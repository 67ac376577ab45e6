schema: 1
folders: [/lib, /usr/local/lib, /usr/lib]
