package: hrapi
output: gen/hrapi/api.gen.go
generate: {models: true, client: true}
output-options:
  name-normalizer: ToCamelCaseWithInitialisms
  skip-prune: true
  skip-response-body-getters: true
compatibility: {always-prefix-enum-values: true}
