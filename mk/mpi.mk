# make MPI=1      lets one experiment run under mpirun. MPICC names the compiler wrapper to ask.
# make test-mpi   builds that in $(BUILD)/mpi, and tests it under a real mpirun.

MPICC ?= mpicc

ifeq ($(MPI),1)
# Open MPI's wrapper and MPICH's both print the whole command that they would run.
MPI_WORDS := $(shell $(MPICC) -show 2>/dev/null)
ifeq ($(MPI_WORDS),)
$(error MPI=1 needs $(MPICC): apt install libopenmpi-dev openmpi-bin, dnf install openmpi-devel, \
	pacman -S openmpi or brew install open-mpi)
endif
comma := ,
$(call objects,cli/io/cluster.c): private INCLUDES += -DWITH_MPI \
	$(patsubst -I%,-isystem %,$(filter -I%,$(MPI_WORDS)))
LIBS += $(filter -L% -l% -Wl$(comma)%,$(MPI_WORDS))
endif

.PHONY: test-mpi
test-mpi:
	@$(MAKE) BUILD=$(BUILD)/mpi MPI=1 $(BUILD)/mpi/karst $(BUILD)/mpi/mpi-test
	@KARST_BUILD=$(abspath $(BUILD)/mpi) KARST_SOURCE=$(CURDIR) $(BUILD)/mpi/mpi-test < /dev/null

$(BUILD)/mpi-test: $(call objects,tests/mpi/mpirun.c) $(BUILD)/support.a $(BUILD)/internals.a
	$(call say,LD) $(LINK) $^ $(TEST_LIBS) -o $@
