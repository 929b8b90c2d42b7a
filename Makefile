all:
	cmake -S . -B build -G Ninja
	cmake --build build
