version: "2"
linters:
  default: standard
  enable: [bodyclose, errorlint, gocritic, revive, unconvert, unparam, usetesting]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
