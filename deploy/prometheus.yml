# The token file holds the output of: bayline token create prometheus --role viewer
global:
  scrape_interval: 30s
  evaluation_interval: 30s

rule_files:
  - alerts.yml

scrape_configs:
  - job_name: bayline
    authorization:
      credentials_file: bayline-token
    static_configs:
      - targets: ["127.0.0.1:7878"]
