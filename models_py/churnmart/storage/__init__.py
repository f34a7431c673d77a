"""What outlasts a build: state, stored models, migrations and the published file."""
