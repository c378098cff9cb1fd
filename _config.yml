title: Statistical Inference
author: ""
copyright: ""

execute:
  execute_notebooks: inline
  eval_regex: ".+"
  timeout: 120  # seconds, for one cell

parse:
  myst_enable_extensions: [colon_fence, deflist, dollarmath, html_image, substitution, tasklist]

html:
  use_multitoc_numbering: false

latex:
  use_jupyterbook_latex: false

sphinx:
  config:
    # Add any others to this list, which takes the place of extra_extensions.
    extensions: [booksite, booksite.course, booksite.downloads]
    language: en
    myst_heading_anchors: 3
