churnmart_examples:
  target: local
  outputs:
    local:
      type: duckdb
      path: warehouse.duckdb
      threads: 1
