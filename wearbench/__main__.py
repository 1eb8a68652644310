from wearbench.cli.app import main

main()
