"""`churnmart init`: looks at the user's files once and writes down what it decided."""
