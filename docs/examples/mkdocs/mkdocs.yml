# In this folder: regroup build --out docs/regroup && mkdocs serve
site_name: Kafka runbook
theme:
  name: mkdocs
  highlightjs: false # It would be fetched from another host.
extra_javascript:
  - regroup/embed.js
nav:
  - index.md
  - rebalancing.md
