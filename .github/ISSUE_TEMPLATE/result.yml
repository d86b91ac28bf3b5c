name: A result from your card
description: Tell us what VRAMscope said, whether it was right or wrong.
body:
  - type: textarea
    id: file
    attributes:
      label: The bug report file
      description: >-
        In the window, choose Help > Save a bug report. In the console, run
        `vramscope-cli report JOURNAL --bug-report bug.json`. Drag the file here. It holds no serial number or
        computer name, and the project may keep it as a test.
    validations:
      required: true
  - type: textarea
    id: truth
    attributes:
      label: What turned out to be wrong with the card?
      description: For instance, what a repair found, or what made the errors go away. "Nothing" and "I don't know" help too.
    validations:
      required: true
