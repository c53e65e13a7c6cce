- id: brainwatch
  name: brainwatch
  description: Check the repository's brain, vault, contracts, .ai/ layer and review rounds.
  entry: brainwatch --once
  language: golang
  stages: [pre-commit]
  minimum_pre_commit_version: "3.2.0" # the first with that name for the stage
  # A file can be broken by the removal of another, so the whole workspace is checked.
  pass_filenames: false
  always_run: true
- id: brainwatch-staged
  name: brainwatch (staged)
  description: Stop a commit that adds an error, judging only what is staged.
  entry: brainwatch --once --staged --since HEAD
  language: golang
  stages: [pre-commit]
  minimum_pre_commit_version: "3.2.0"
  pass_filenames: false
  always_run: true
