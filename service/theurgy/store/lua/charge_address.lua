return charge(KEYS[1], 'bucket', args.interval, args.burst, args.cost)
