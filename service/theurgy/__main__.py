from theurgy.cli.main import main

main()
