models:
  - name: publication
    description: One row per table of churn.duckdb, with its comments.
    columns:
      - {name: table_name, description: The table of churn.duckdb.}
      - {name: relation, description: The model that it copies.}
      - {name: description, description: The table's comment.}
      - {name: comments, description: The columns' comments.}
      - {name: default_comment, description: The comment for any other column.}

  - name: published
    description: One row per table of churn.duckdb. Building this model publishes them.
    columns:
      - {name: table_name, description: The table of churn.duckdb.}

  - name: scoring_inputs
    description: "One row per study with a model: what live scoring needs beside it."
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: champion, description: The model that gives the published scores; null where there is none.}
      - {name: model_id, description: "{{ doc('churnmart', 'model_id') }}"}
      - {name: threshold, description: The probability from which churn is predicted; null where the model is no better than chance.}
      - {name: min_value_at_risk, description: The value at risk from which a new row is predicted to churn; null where the threshold alone decides.}
      - {name: typical_value, description: "{{ doc('churnmart', 'typical_value') }}"}
      - {name: reasons, description: How many reasons an answer has.}
      - {name: id_names, description: The id's headers in the study's files.}
      - {name: is_looked_up, description: "Whether live scoring takes an id and looks its score up, rather than clean a row."}
      - {name: words, description: "Each feature's words, as JSON."}

  - name: scoring_models
    description: "One row per study with a model: what `churnmart.load`, `predict` and `serve` read."
    columns:
      - {name: study, description: "{{ doc('churnmart', 'study') }}"}
      - {name: format_version, description: The version of the stored format.}
      - {name: model, description: "{{ doc('churnmart', 'model') }}"}
      - {name: model_id, description: "{{ doc('churnmart', 'model_id') }}"}
      - {name: threshold, description: The probability from which churn is predicted; null where the model is no better than chance.}
      - {name: reasons, description: How many reasons an answer has.}
      - {name: id_names, description: The id's headers in the study's files.}
      - {name: recipe, description: "The study's cleaning SQL, as JSON; null where scores are looked up by id."}
      - {name: problem, description: "Why new rows cannot be scored, if so."}
      - {name: stored_model, description: "The champion's refit, in the skops format and Base64."}
      - {name: min_value_at_risk, description: The value at risk from which a new row is predicted to churn; null where the threshold alone decides.}
      - {name: typical_value, description: "{{ doc('churnmart', 'typical_value') }}"}
      - {name: words, description: "Each feature's words, as JSON."}
