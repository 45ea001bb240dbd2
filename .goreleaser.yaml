# `goreleaser release --snapshot --clean` builds the archives in dist/.
version: 2
project_name: reqsift

before:
  hooks:
    - go run ./notices THIRD-PARTY-NOTICES.txt

builds:
  - main: ./cmd/reqsift
    env: [CGO_ENABLED=0]
    goos: [linux, windows, darwin]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    wrap_in_directory: true
    files:
      - README.md
      - CHANGELOG.md
      - LICENSE
      - THIRD-PARTY-NOTICES.txt
      - checkpoints/README.md
      - notices/README.md
      - configs/*.yaml
      - docs
      - examples

checksum:
  name_template: checksums.txt

changelog:
  disable: true # CHANGELOG.md is written for users

release:
  disable: true # there is no place to publish to yet
