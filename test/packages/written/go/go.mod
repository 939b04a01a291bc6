module example.com/shop

go 1.26.3

require github.com/Acme/http v1.2.0

require github.com/acme/wire/v2 v2.0.1 // indirect
