# In this folder: conda env create -f environment.yml
name: classifier-classroom
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.10
  - anywidget>=0.9.18,<0.12
  - beautifulsoup4>=4.12
  - ipykernel>=6.29
  - ipywidgets>=8.1.5,<9
  - jupyterlab>=4.4,<5
  - lazy_loader>=0.4
  - matplotlib-base>=3.10.7  # older ones print warnings with today's pyparsing
  - numpy>=1.26
  - openpyxl>=3.1.2
  - pandas>=2.2.1
  - pillow>=10
  - rich>=13.7
  - scikit-learn>=1.5
  - typer>=0.16
  # Without it, adding the extra `teach` with pip would replace conda's JupyterLab.
  - notebook
  - pip
  - pip:
      - .
