from yourturn.cli import main

main()
