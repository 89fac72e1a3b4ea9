from .classroom.command import main

main()
