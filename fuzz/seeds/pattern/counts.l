! "main" (cells 9 length 3 width 26 generation 0)
! A remark
21k154h@!
23.3O
.O
5O
