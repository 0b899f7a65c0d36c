- id: chuan-lint
  name: chuan lint
  description: Check a speech recognition submission.
  entry: chuan lint
  language: python
  files: (^|/)results\.(tsv|zip)$
- id: chuan-fix
  name: chuan lint --fix
  description: Apply the safe fixes to a speech recognition submission, and check it.
  entry: chuan lint --fix
  language: python
  files: (^|/)results\.(tsv|zip)$
