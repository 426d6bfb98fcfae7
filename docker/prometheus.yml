scrape_configs:
  - job_name: troupe
    scrape_interval: 5s
    static_configs:
      - targets: ["server:7780"]
