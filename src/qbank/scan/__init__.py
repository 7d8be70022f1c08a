"""Answer sheets: laying them out, printing them, and reading their scans."""
