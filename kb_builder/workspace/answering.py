from kb_builder.workspace.folder import Folder


class Answering(Folder):
    pass
