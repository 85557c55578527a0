from theurgy_client.cli.main import main

main()
