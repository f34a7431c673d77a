"""scikit-learn estimators, over frames or arrays. They import nothing else of churnmart."""
