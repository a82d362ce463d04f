# The course from conda-forge. In the checkout:
#   conda env create -f environment.yml && conda activate fuzzylab && fuzzylab start
name: fuzzylab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - babel>=2.14
  - chardet>=7
  - ipywidgets>=8.1
  - jupyter_server>=2.4
  - jupyterlab>=4.4
  - lazy-loader>=0.4
  - matplotlib-base>=3.10
  - mistune>=3
  - nbformat>=5.11
  - numpy>=2.0
  - openpyxl>=3.1
  - pandas>=2.2
  - pillow>=10
  - python-calamine>=0.3
  - scikit-learn>=1.6
  - scipy>=1.14
  - threadpoolctl>=3.1
  - tqdm>=4.66
  - traitlets>=5.6
  - typer>=0.15
  # For checking the lessons: pytest notebooks
  - nbval
  - pytest
  - pytest-xdist>=3.8
  - pip
  - pip:
      - jupyterlab-deck>=0.2
      - jupyterlab-language-pack-zh-CN>=4.4
      - --editable .
