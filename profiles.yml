churnmart_examples:
  target: local
  outputs:
    local:
      type: duckdb
      path: warehouse.duckdb
      # One model at a time: each uses every core by itself.
      threads: 1
      # Shows the progress of long queries.
      plugins: [{module: churnmart.dbt_plugin}]
      settings:
        # Past this, DuckDB works on disk. The rest is for training.
        memory_limit: "{{ env_var('CHURNMART_MEMORY_LIMIT', '50%') }}"
    # sqlfluff's processes would lock each other out of a file.
    lint: {type: duckdb, path: ":memory:"}
