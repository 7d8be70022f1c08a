"""What the packages for Canvas and for QTI 2.1 share."""
