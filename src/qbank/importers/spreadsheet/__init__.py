"""CSV files and xlsx workbooks."""
