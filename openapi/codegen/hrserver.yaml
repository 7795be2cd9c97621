package: hrserver
output: gen/hrserver/server.gen.go
generate: {echo-server: true, strict-server: true}
additional-imports: [{package: github.com/munjigi/munjigi/gen/hrapi, alias: .}]
output-options:
  name-normalizer: ToCamelCaseWithInitialisms
compatibility: {always-prefix-enum-values: true}
