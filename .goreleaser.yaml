version: 2
project_name: twins

builds:
  - main: ./cmd/twins
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.release={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
    targets: [linux_amd64, linux_arm64, darwin_amd64, darwin_arm64, windows_amd64]

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [README*, LICENSE*, docs/*, schema/*]

# .ci/package writes the checksums, once the npm packages and the wheels are there too.
checksum:
  disable: true

# The project has no public address to publish to.
release:
  disable: true

changelog:
  disable: true
