from bench.stalls.measure import main

main()
