[M2]
#R WireWorld:P40,40
#FRAMES 1
1 0 3 2 1
2 1 0 1 1
3 2 2 0 2
