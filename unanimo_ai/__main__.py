from unanimo_ai.cli import main

main()
