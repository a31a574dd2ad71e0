# The examiner's decisions, oldest first. Edit or delete any, then run the grader again.
format: 1
overrides:
  - student: "7003"
    exam: double
    score: 85
    reason: "One missing semicolon"
    by: "examiner"
    at: "2026-12-25T09:36:04Z"
    source_sha256: "185abeaa403417f636eb23ca61f368e05b91b4af2653c6a871a0a475ef99735d"
  - student: "7004"
    exam: double
    waive: [banned]
    reason: "Harmless"
    by: "examiner"
    at: "2026-12-25T09:36:04Z"
    source_sha256: "49ef61178a93223d09ad8f6321c967d15cc7b05b1f6554f30916f271cf8c83b9"
  - student: "7005"
    exam: double
    confirm: true
    reason: "Seen"
    by: "examiner"
    at: "2026-12-25T09:36:04Z"
    source_sha256: "3dab60955945c4aeaeed1c5277024e391bc7ea3337afaf37a194d35d1a6079ef"
    standing: "zero"
