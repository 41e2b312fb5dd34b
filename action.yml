name: twins
description: Find rules that are written down twice and have drifted apart or stopped working.
branding:
  icon: copy
  color: purple

inputs:
  directory:
    description: A folder of the repository to check.
    default: .
  since:
    description: Report only what is new since the merge base with this revision. Empty reports all that is not in the baseline.
    default: ${{ github.event.pull_request.base.sha }}
  fail-on:
    description: The least severity that fails the step, which is warning, error or never.
    default: warning
  report-file:
    description: Also write the findings to this file, for a later step to upload or post.
    default: ""
  report-format:
    description: The format of that file, such as sarif, rdjson, markdown or json.
    default: sarif

runs:
  using: composite
  steps:
    - uses: actions/setup-go@v6
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false

    - name: Build twins
      shell: bash
      env:
        CGO_ENABLED: "0"
        GOWORK: "off"
        GOFLAGS: -buildvcs=false
      run: go -C "$GITHUB_ACTION_PATH" build -trimpath -o "$RUNNER_TEMP/twins/" ./cmd/twins

    # Inputs arrive as variables, so that a branch's name cannot become part of the script.
    - name: Check
      shell: bash
      env:
        DIRECTORY: ${{ inputs.directory }}
        SINCE: ${{ inputs.since }}
        FAIL_ON: ${{ inputs.fail-on }}
        REPORT_FILE: ${{ inputs.report-file }}
        REPORT_FORMAT: ${{ inputs.report-format }}
      run: |
        check() { "$RUNNER_TEMP/twins/twins" check ${SINCE:+"--since=$SINCE"} "$@" -- "$DIRECTORY"; }

        check --fail-on=never --format=markdown >>"$GITHUB_STEP_SUMMARY"
        if [[ -n $REPORT_FILE ]]; then
          check --fail-on=never --format="$REPORT_FORMAT" >"$RUNNER_TEMP/twins/report"
        fi
        status=0
        check --fail-on="$FAIL_ON" --format=github || status=$?
        if [[ -n $REPORT_FILE ]]; then
          mv -- "$RUNNER_TEMP/twins/report" "$REPORT_FILE" # last, or twins would read its own report
        fi
        exit "$status"
