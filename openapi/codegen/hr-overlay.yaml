overlay: 1.0.0
info: {title: Go types for the HR API, version: 1.0.0}
actions:
  - description: Where null clears a value, the Go field tells null from absent.
    target: $.components.schemas.*.properties[?@['x-null-clears']]
    update:
      x-go-type: nullable.Nullable[string]
      x-go-type-import: {path: github.com/oapi-codegen/nullable}
      x-go-type-skip-optional-pointer: true
      x-omitempty: true
