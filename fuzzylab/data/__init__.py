"""Tables in and out, and the bundled data sets."""
