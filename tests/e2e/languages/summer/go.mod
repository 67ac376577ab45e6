module example.org/summer

go 1.23
