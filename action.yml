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
  config:
    description: A file to take the settings from, in place of .twins.yaml.
    default: ""
  report-file:
    description: Also write the findings to this file, for a later step to upload or post.
    default: ""
  report-format:
    description: The format of that file, such as sarif, rdjson, markdown or json.
    default: sarif
  comment:
    description: Whether to keep one comment with the findings on the pull request, which takes the permission to write pull requests.
    default: "false"
  token:
    description: The token with which the comment is written.
    default: ${{ github.token }}

runs:
  using: composite
  steps:
    # hashFiles sees only the workspace, and the action's ref may be a branch that moves.
    - name: Name the source
      id: source
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        export GIT_CEILING_DIRECTORIES=${PWD%/*} # within another repository, git would take the paths from its top
        hash=$(find . -name .git -prune -o -type f -print | LC_ALL=C sort | git hash-object --no-filters --stdin-paths | git hash-object --stdin)
        echo "key=twins-$RUNNER_OS-$RUNNER_ARCH-$hash" >>"$GITHUB_OUTPUT"

    - uses: actions/cache/restore@v4
      id: cache
      with:
        path: ${{ runner.temp }}/twins/bin
        key: ${{ steps.source.outputs.key }}

    - uses: actions/setup-go@v6
      if: steps.cache.outputs.cache-hit != 'true'
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false

    - name: Build twins
      if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      env:
        CGO_ENABLED: "0"
        GOWORK: "off"
        GOFLAGS: -buildvcs=false
      run: go -C "$GITHUB_ACTION_PATH" build -trimpath -o "$RUNNER_TEMP/twins/bin/" ./cmd/twins

    # Saved at once, since actions/cache would save nothing after a check that fails.
    - uses: actions/cache/save@v4
      if: steps.cache.outputs.cache-hit != 'true'
      with:
        path: ${{ runner.temp }}/twins/bin
        key: ${{ steps.source.outputs.key }}

    # Inputs arrive as variables, so that a branch's name cannot become part of the script.
    - name: Check
      shell: bash
      env:
        DIRECTORY: ${{ inputs.directory }}
        SINCE: ${{ inputs.since }}
        FAIL_ON: ${{ inputs.fail-on }}
        CONFIG: ${{ inputs.config }}
        REPORT_FILE: ${{ inputs.report-file }}
        REPORT_FORMAT: ${{ inputs.report-format }}
      run: |
        check() { "$RUNNER_TEMP/twins/bin/twins" check ${SINCE:+"--since=$SINCE"} ${CONFIG:+"--config=$CONFIG"} "$@" -- "$DIRECTORY"; }

        check --fail-on=never --format=markdown >"$RUNNER_TEMP/twins/comment"
        cat "$RUNNER_TEMP/twins/comment" >>"$GITHUB_STEP_SUMMARY"
        if [[ -n $REPORT_FILE ]]; then
          check --fail-on=never --format="$REPORT_FORMAT" >"$RUNNER_TEMP/twins/report"
        fi
        status=0
        check --fail-on="$FAIL_ON" --format=github || status=$?
        if [[ -n $REPORT_FILE ]]; then
          mkdir -p -- "$(dirname -- "$REPORT_FILE")"
          mv -- "$RUNNER_TEMP/twins/report" "$REPORT_FILE" # last, or twins would read its own report
        fi
        exit "$status"

    - name: Comment
      if: ${{ !cancelled() && inputs.comment == 'true' && github.event.pull_request.number }}
      shell: bash
      env:
        TOKEN: ${{ inputs.token }}
        NUMBER: ${{ github.event.pull_request.number }}
      run: |
        body=$RUNNER_TEMP/twins/comment
        [[ -s $body ]] || exit 0 # the check could not be made, and has said why
        issues=repos/$GITHUB_REPOSITORY/issues

        api() {
          curl --silent --show-error --fail --max-time 60 --request "$1" "$GITHUB_API_URL/$2" "${@:3}" \
            --header "Authorization: Bearer $TOKEN" --header 'Accept: application/vnd.github+json'
        }
        send() { jq --raw-input --slurp '{body: .}' <"$body" | api "$@" --header 'Content-Type: application/json' --data-binary @- >/dev/null; }
        # The token of a fork's pull request may not write, which must not fail the check.
        refused() {
          echo "::warning title=twins::The comment could not be written. It takes 'pull-requests: write', which forks do not get."
          exit 0
        }

        # Anybody can write the marker, so the author counts too. A workflow's token belongs to no user.
        author=$(api GET user 2>/dev/null | jq --raw-output .login) || author=
        for ((page = 1; ; page++)); do
          comments=$(api GET "$issues/$NUMBER/comments?per_page=100&page=$page") || refused
          id=$(jq --arg author "$author" '
            map(select(if $author == "" then .user.type == "Bot" else .user.login == $author end)
              | select(.body | startswith("<!-- twins -->")))[0].id // empty' <<<"$comments")
          [[ -z $id && $(jq length <<<"$comments") == 100 ]] || break
        done

        if [[ -n $id ]]; then
          send PATCH "$issues/comments/$id" || refused
        elif grep -q '^### ' "$body"; then # a pull request that never had findings gets no comment
          send POST "$issues/$NUMBER/comments" || refused
        fi
