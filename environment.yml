name: gtbook
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9
  - beautifulsoup4>=4.13.5
  - click>=8.2
  - ipywidgets>=8.1
  - ipython>=8.12
  - jinja2
  - jupyter_client>=8
  - jupyterlab>=4.2
  - nbclient>=0.10
  - nbformat>=5.10
  - numpy>=2
  - pygraphviz>=2
  - pypdf>=5
  - python-graphviz>=0.20
  - tqdm>=4.66
  - traitlets>=5.9
  - vl-convert-python>=1.7
  - pip
  - pip:
      - .
