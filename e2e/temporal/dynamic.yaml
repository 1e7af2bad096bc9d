matching.enableFairness:
  - value: true
frontend.enableServerVersionCheck:
  - value: false
