name: brainwatch
description: Annotate the findings that a change adds to a repository's written memory, and summarise the change.

inputs:
  since:
    description: >-
      The revision to compare with; by default, a pull request's base branch. The checkout needs `fetch-depth: 0`.
      With neither, all findings are reported and no summary is written.
    default: ""
  fail-on:
    description: "`weakened` also fails the step when the change removes or weakens a rule or a decision."
    default: ""
  directory:
    description: Where the repository is checked out.
    default: .

runs:
  using: composite
  steps:
    # The key is the sources' hash, as a branch or a tag can move. hashFiles() cannot see an action's files.
    - name: Name the build
      id: build
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        sum=(sha256sum)
        command -v sha256sum >/dev/null || sum=(shasum -a 256)
        hash=$(find . -name .git -prune -o -type f -print0 | LC_ALL=C sort -z | xargs -0 "${sum[@]}" | "${sum[@]}")
        echo "key=brainwatch-$RUNNER_OS-$RUNNER_ARCH-${hash%% *}" >>"$GITHUB_OUTPUT"

    - id: cache
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/brainwatch-bin
        key: ${{ steps.build.outputs.key }}

    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/setup-go@v6
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false

    - name: Build
      if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      env:
        CGO_ENABLED: "0"
        GOWORK: "off"
      run: |
        cd "$GITHUB_ACTION_PATH"
        go build -buildvcs=false -o "$RUNNER_TEMP/brainwatch-bin/" ./cmd/brainwatch

    # Saved here, since actions/cache alone saves nothing when the job fails, as it does on a finding.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/brainwatch-bin
        key: ${{ steps.build.outputs.key }}

    - name: Judge the change
      shell: bash
      env:
        SINCE: ${{ inputs.since }}
        FAIL_ON: ${{ inputs.fail-on }}
        DIRECTORY: ${{ inputs.directory }}
      run: |
        echo "$RUNNER_TEMP/brainwatch-bin" >>"$GITHUB_PATH"
        brainwatch=("$RUNNER_TEMP/brainwatch-bin/brainwatch" "--directory=$DIRECTORY")
        since=${SINCE:-${GITHUB_BASE_REF:+origin/$GITHUB_BASE_REF}}
        if [ -z "$since" ]; then
          exec "${brainwatch[@]}" --once --format=github
        fi
        status=0
        "${brainwatch[@]}" --once "--since=$since" --format=github || status=$?
        if [ "$status" -gt 1 ]; then
          exit "$status"
        fi
        "${brainwatch[@]}" changes "--since=$since" ${FAIL_ON:+"--fail-on=$FAIL_ON"} --format=markdown \
          >>"$GITHUB_STEP_SUMMARY" || status=$?
        if [ "$status" -eq 1 ]; then
          echo "The change adds an error or weakens a rule; the job's summary says which."
        fi
        exit "$status"
