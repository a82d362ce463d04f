"""Tests in real JupyterLab. This folder is a package, so that they can share one server."""
