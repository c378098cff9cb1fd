format: jb-book
root: index
parts:
  - caption: Writing
    numbered: true
    chapters:
      - file: text
        sections:
          - file: layout
      - file: folds
  - caption: Computing
    chapters:
      - file: cells
      - file: stored
      - file: plots
      - file: genindex
      - url: https://example.org/flour
        title: Flour
