# goreleaser release --snapshot --clean
version: 2
project_name: u16find

before:
  hooks:
    - gzip -9nkf man/u16find.1

builds:
  - env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    # These parts of urfave/cli are not used, and would cost start-up time.
    tags: [urfave_cli_no_docs, urfave_cli_no_suggest]
    ldflags: ["-s -w -X github.com/u16find/u16find/internal/cli.version={{ .Version }}"]

snapshot:
  version_template: "{{ incminor .Version }}-dev"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [LICENSE, README*, man/u16find.1, man/completions/*]

checksum:
  name_template: checksums.txt

nfpms:
  - formats: [deb, rpm]
    maintainer: The u16find authors
    license: MIT
    section: utils
    description: |-
      grep for text in whatever encoding it is stored
      Searches UTF-8, UTF-16 and UTF-32 in place, also inside compressed files
      and archives, with the options of GNU grep.
    contents:
      # These replace nothing until a user puts their folder on the PATH.
      - {src: /usr/bin/u16find, dst: /usr/lib/u16find/bin/rg, type: symlink}
      - {src: /usr/bin/u16find, dst: /usr/lib/u16find/bin/grep, type: symlink}
      - {src: /usr/bin/u16find, dst: /usr/lib/u16find/bin/egrep, type: symlink}
      - {src: /usr/bin/u16find, dst: /usr/lib/u16find/bin/fgrep, type: symlink}
      - src: man/u16find.1.gz
        dst: /usr/share/man/man1/u16find.1.gz
        file_info: &readable {mode: 0644}
      - src: man/completions/u16find.bash
        dst: /usr/share/bash-completion/completions/u16find
        file_info: *readable
      - src: man/completions/u16find.fish
        dst: /usr/share/fish/vendor_completions.d/u16find.fish
        file_info: *readable
      - src: man/completions/_u16find
        dst: /usr/share/zsh/vendor-completions/_u16find
        file_info: *readable
        packager: deb
      - src: man/completions/_u16find
        dst: /usr/share/zsh/site-functions/_u16find
        file_info: *readable
        packager: rpm
      - src: LICENSE
        dst: /usr/share/doc/u16find/copyright
        file_info: *readable
        packager: deb
      - src: LICENSE
        dst: /usr/share/licenses/u16find/LICENSE
        file_info: *readable
        packager: rpm
