- id: twins
  name: twins
  description: Stop a commit that makes two statements of one rule differ.
  entry: twins check --staged
  language: golang
  pass_filenames: false
  always_run: true
  stages: [pre-commit]
  minimum_pre_commit_version: 3.2.0

- id: twins-all
  name: twins (whole repository)
  description: Report every finding that is not in the baseline. For `pre-commit run --all-files`, where nothing is staged.
  entry: twins check
  language: golang
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
