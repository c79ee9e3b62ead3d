[M2] (gladder 0.1.0, level 6)
#R B0/S2
#G 3
#N Name
$$.*$..*$***$
4 1 0 0 1
5 2 2 0 2
6 0 3 3 0
