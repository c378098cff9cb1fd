title: An ordinary book
author: Ada Baker
copyright: "2026"
logo: photo.png
only_build_toc_files: true
bibtex_bibfiles: [references.bib]

execute:
  execute_notebooks: force
  timeout: 120

parse:
  myst_enable_extensions: [amsmath, colon_fence, deflist, dollarmath, html_image, substitution, tasklist]
  myst_substitutions: {grain: "*rye*"}

repository:
  url: https://github.com/example/bread
  branch: main

html:
  favicon: photo.png
  announcement: The oven is on.
  extra_footer: <p>Baked daily.</p>
  use_repository_button: true
  use_edit_page_button: true
  use_issues_button: true

latex:
  use_jupyterbook_latex: false

sphinx:
  extra_extensions: [sphinx.ext.todo]
  config:
    todo_include_todos: true
    # The stock build is made without the next line.
    extensions: [booksite]
