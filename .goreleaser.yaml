# docs/architecture.md says how to make a release.
version: 2
project_name: robotsview

before:
  hooks:
    - go run -C tools ./manual ../build

builds:
  - env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X robotsview/internal/cli.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - LICENSE
      - README.md
      - CHANGELOG.md
      - docs/*
      - { src: build/man/*, dst: man, strip_parent: true }
      - { src: build/completions/*, dst: completions, strip_parent: true }

nfpms:
  - formats: [deb, rpm]
    description: A terminal explorer for robots.txt
    maintainer: The robotsview authors
    license: MIT
    section: web
    contents:
      - { src: build/man/*, dst: /usr/share/man/man1/ }
      - { src: build/completions/robotsview.bash, dst: /usr/share/bash-completion/completions/robotsview }
      - { src: build/completions/robotsview.fish, dst: /usr/share/fish/vendor_completions.d/robotsview.fish }
      - { src: build/completions/_robotsview, dst: /usr/share/zsh/vendor-completions/_robotsview, packager: deb }
      - { src: build/completions/_robotsview, dst: /usr/share/zsh/site-functions/_robotsview, packager: rpm }
      - { src: LICENSE, dst: /usr/share/doc/robotsview/copyright }
      - { src: README.md, dst: /usr/share/doc/robotsview/README.md }
      - { src: docs/*, dst: /usr/share/doc/robotsview/docs/ }

checksum:
  name_template: SHA256SUMS

# The repository has no public address, so nothing is published.
snapshot:
  version_template: '{{ envOrDefault "VERSION" "0.0.0-dev" }}'
release:
  disable: true
changelog:
  disable: true
